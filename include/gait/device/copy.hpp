#pragma once

#include "detail/map.hpp"
#include "detail/patch_kernel.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct copy_job {
  static constexpr bool may_be_in_place = true;

  template <int N, class Node, class Place>
  __device__ __forceinline__ auto fetch(const Node& source, const Place& place) const {
    return source.slice(place.index, place.by).template fetch<N>(true);
  }

  template <class In, class Out>
  __device__ __forceinline__ void item(const In& in, const Out& out, std::int64_t i) const {
    const value_t<In> value = *detail::advanced(in, i);
    detail::await_reads<In>(value);
    detail::assign(*detail::advanced(out, i), value);
  }
};

/// Whole rows of planes go by patches, if a tensor needs that, and the rest in the order of the
/// items.
template <class In, class Out>
status_t copy_items(const In& in, const Out& out, std::int64_t count, stream_t stream) {
  if constexpr (has_patches<In, Out>) {
    constexpr int tile_items = patch_shape<In, Out>::read_items;
    if (count == 0) return success;
    if (const auto planes = detail::find_planes(detail::lower<use::reading>(in),
                                                detail::lower<use::writing>(out), tile_items)) {
      for (std::int64_t done = 0; done < count;) {
        const In from = detail::advanced(in, done);
        const Out to = detail::advanced(out, done);
        const plane_part part = planes->part_at(done, count - done);
        const status_t status = part.is_worth_patches(tile_items)
                                    ? detail::copy_patches(from, to, part, stream)
                                    : detail::map(from, to, part.items, copy_job{}, stream);
        if (status != success) return status;
        done += part.items;
      }
      return success;
    }
  }
  return detail::map(in, out, count, copy_job{}, stream);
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
    if (detail::can_read(in, count) && detail::can_write(out, count)) {
      return detail::copy_items(in, out, count, stream);
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
