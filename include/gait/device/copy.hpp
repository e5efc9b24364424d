#pragma once

#include "detail/map.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

struct copy_job {
  template <int N, class Node, class Place>
  __device__ __forceinline__ auto fetch(const Node& source, const Place& place) const {
    return source.slice(place.index, place.by).template fetch<N>(true);
  }

  template <class In, class Out>
  __device__ __forceinline__ void item(const In& in, const Out& out, std::int64_t i) const {
    const value_t<In> value = *detail::advanced(in, i);
    detail::assign(*detail::advanced(out, i), value);
  }
};

} // namespace detail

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
    if (count >= 0) return detail::map(in, out, count, detail::copy_job{}, stream);
  }
  return invalid_value;
}

} // namespace gait
#endif
