#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {

using lane_mask = unsigned long long;

inline constexpr int max_warp_size = 64;

__device__ __forceinline__ int warp_size() { return warpSize; }

/// A bit for each lane whose `vote` is true. Every lane of the warp must call it.
__device__ __forceinline__ lane_mask ballot(bool vote) { return __ballot(vote ? 1 : 0); }

__device__ __forceinline__ int count_lanes(lane_mask lanes) {
  return static_cast<int>(__popcll(lanes));
}

/// The `value` of the lane before. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_up(unsigned value) {
  return static_cast<unsigned>(__shfl_up(static_cast<int>(value), 1));
}

/// The `value` of the lane after. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_down(unsigned value) {
  return static_cast<unsigned>(__shfl_down(static_cast<int>(value), 1));
}

/// The `value` of the other lane of an even and odd pair. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_pair(unsigned value) {
  return static_cast<unsigned>(__shfl_xor(static_cast<int>(value), 1));
}

} // namespace gait::detail::backend
