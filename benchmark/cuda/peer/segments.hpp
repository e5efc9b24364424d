#pragma once

#include "map.hpp"
#include "operators.hpp"

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/util_ptx.cuh>

namespace bench::peer {

template <class T>
__device__ T shuffle_down(T value, int distance) {
  return cub::ShuffleDown<32>(value, distance, 31, ~0U);
}

/// With the hint of the greatest size, where the release has it. No public function passes it on.
template <class In, class T, class Offsets, class Op>
auto reduce_segments(In in, T* out, int segments, Offsets offsets, [[maybe_unused]] int longest,
                     Op op, T init) {
  return [=](void* scratch, std::size_t& bytes) {
#if CUB_VERSION >= 300400
    return cub::detail::segmented_reduce::dispatch(scratch, bytes, in, out, segments, offsets,
                                                   offsets + 1, known<T>(op), init,
                                                   static_cast<std::size_t>(longest), nullptr);
#else
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, out, segments, offsets,
                                              offsets + 1, known<T>(op), init);
#endif
  };
}

template <class In, class T, class Op>
auto reduce_rows(In in, T* out, int rows, int width, Op op, T init) {
#if CUB_VERSION >= 300100
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, out, rows, width, known<T>(op),
                                              init);
  };
#else
  return reduce_segments(in, out, rows, transform(times{width}, counting()), width, op, init);
#endif
}

} // namespace bench::peer
