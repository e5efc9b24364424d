#pragma once

#include "detail/agent/copy.hpp"
#include "detail/agent/transpose.hpp"
#include "detail/dispatch/dispatch.hpp"
#include "detail/schedule/map.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whole rows of planes go by patches, if a tensor needs that, and the rest in the order of the
/// items.
template <class In, class Out>
status_t copy_items(const In& in, const Out& out, std::int64_t count, stream_t stream) {
  if constexpr (has_patches<In, Out>) {
    constexpr int tile_items = transpose_policy<In, Out>::read_items;
    if (count == 0) return success;
    if (const auto planes = detail::find_planes(detail::lower<use::reading>(in),
                                                detail::lower<use::writing>(out), tile_items)) {
      for (std::int64_t done = 0; done < count;) {
        const In from = detail::advanced(in, done);
        const Out to = detail::advanced(out, done);
        const plane_part part = planes->part_at(done, count - done);
        const status_t status = part.is_worth_patches(tile_items)
                                    ? detail::copy_patches(from, to, part, stream)
                                    : detail::map(from, to, part.items, copy_agent{}, stream);
        if (status != success) return status;
        done += part.items;
      }
      return success;
    }
  }
  return detail::map(in, out, count, copy_agent{}, stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[i] = in[i]` for `count` items, asynchronously on `stream`. `out[i]` may overwrite memory
/// that `in[i]` comes from, but no other item's. It needs no scratch memory. A negative count is
/// `invalid_value`.
///
///     gait::status_t error = gait::copy(gait::make_strided_iterator<3>(rgb), red, pixels);
template <class In, class Out>
[[nodiscard]] status_t copy(In in, Out out, std::int64_t count, stream_t stream = {}) {
  GAIT_DETAIL_CHECK_INPUT("gait::copy", In);
  if constexpr (detail::is_loadable<In>) {
    GAIT_DETAIL_CHECK_OUTPUT("gait::copy", Out, detail::value_t<In>)
  }
  if constexpr (detail::is_copyable<In, Out>) {
    detail::check_device_code<detail::reads<In>, detail::writes<Out, detail::value_t<In>>>();
    if (detail::can_run(in, count, out, count, detail::own_scratch{stream})) {
      return detail::copy_items(in, out, count, stream);
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
