#pragma once

#include "../kernel.hpp"

namespace gait::detail::backend {

inline constexpr int max_warp_size = 64;

/// On gfx10 and gfx11 no shuffle reaches the other half of a wave of 64, so each half is a warp.
__device__ __forceinline__ int warp_size() {
#if defined(__GFX10__) || defined(__GFX11__)
  return 32;
#else
  return warpSize;
#endif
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
