#pragma once

#include "detail/dispatch/copy.hpp"

#if GAIT_HAS_GPU
namespace gait::no_adl {

GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[i] = in[i]` for `count` items, asynchronously on `stream`. `out[i]` may overwrite memory
/// that `in[i]` comes from, but no other item's. It needs no scratch memory. A negative count is
/// `invalid_value`.
///
///     gait::status_t error = gait::copy(gait::make_strided_iterator<3>(rgb), red, pixels);
template <class In, class Out, class Count, detail::require_count<Count, In, Out> = 0>
[[nodiscard]] status_t copy(In in, Out out, Count count, stream_t stream = {}) {
  GAIT_DETAIL_CHECK_INPUT("gait::copy", In);
  if constexpr (detail::is_loadable<In>) {
    GAIT_DETAIL_CHECK_OUTPUT("gait::copy", Out, detail::value_t<In>)
  }
  if constexpr (detail::is_copyable<In, Out>) {
    detail::check_device_code<detail::reads<In>, detail::writes<Out, detail::value_t<In>>>();
    const auto items = detail::count_of(count);
    const std::int64_t most = detail::most_of(items);
    if (detail::can_run(in, most, out, most, detail::own_scratch{stream})) {
      return detail::copy_items(in, out, items, stream);
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::no_adl
#endif
