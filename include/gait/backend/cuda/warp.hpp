#pragma once

#include "../kernel.hpp"

namespace gait::detail::backend {

inline constexpr int max_warp_size = 32;

__device__ __forceinline__ int warp_size() { return max_warp_size; }

/// The `value` of the lane before. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_up(unsigned value) {
  return __shfl_up_sync(~0U, value, 1);
}

/// The `value` of the lane after. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_down(unsigned value) {
  return __shfl_down_sync(~0U, value, 1);
}

/// The `value` of the other lane of an even and odd pair. Every lane of the warp must call it.
__device__ __forceinline__ unsigned shuffle_pair(unsigned value) {
  return __shfl_xor_sync(~0U, value, 1);
}

} // namespace gait::detail::backend
