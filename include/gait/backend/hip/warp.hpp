#pragma once

#include "../kernel.hpp"

namespace gait::detail::backend {

inline constexpr int max_warp_lanes = 64;

// A logical warp is the whole wave, except under RDNA's -mwavefrontsize64. No shuffle of gfx10 or
// gfx11 reaches the other half of such a wave, so each half is one.
#if defined(__GFX9__)
inline constexpr int warp_lanes = 64;
using lane_mask = unsigned long long;
#else
inline constexpr int warp_lanes = 32;
using lane_mask = unsigned;
#endif

__device__ __forceinline__ unsigned shuffle(unsigned cell, int lane) {
  return static_cast<unsigned>(__shfl(static_cast<int>(cell), lane, warp_lanes));
}

__device__ __forceinline__ unsigned shuffle_up(unsigned cell, int distance) {
  return static_cast<unsigned>(
      __shfl_up(static_cast<int>(cell), static_cast<unsigned>(distance), warp_lanes));
}

__device__ __forceinline__ unsigned shuffle_down(unsigned cell, int distance) {
  return static_cast<unsigned>(
      __shfl_down(static_cast<int>(cell), static_cast<unsigned>(distance), warp_lanes));
}

__device__ __forceinline__ unsigned shuffle_xor(unsigned cell, int bits) {
  return static_cast<unsigned>(__shfl_xor(static_cast<int>(cell), bits, warp_lanes));
}

__device__ __forceinline__ unsigned shuffle_xor_in_group(unsigned cell, int bits, int width) {
  return static_cast<unsigned>(__shfl_xor(static_cast<int>(cell), bits, width));
}

__device__ __forceinline__ unsigned first_in_group(unsigned cell, int lanes) {
  return static_cast<unsigned>(__shfl(static_cast<int>(cell), 0, lanes));
}

__device__ __forceinline__ bool may_shuffle_as_warp() { return true; }

__device__ __forceinline__ lane_mask vote(bool yes) {
  int condition = yes ? 1 : 0;
#if defined(__AMDGCN__) && __clang_major__ < 17
  asm("" : "+v"(condition)); // Clang 15 crashes on a vote on whether a float is a NaN.
#endif
  return static_cast<lane_mask>(__ballot(condition) >> (__lane_id() & (64U - warp_lanes)));
}

__device__ __forceinline__ int uniform(int number) {
#if defined(__GFX9__) && defined(__AMDGCN__)
  return __builtin_amdgcn_readfirstlane(number);
#else
  return number;
#endif
}

template <class T>
__device__ __forceinline__ T* uniform(T* shared) {
  return shared;
}

__device__ __forceinline__ void sync_warp() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__device__ __forceinline__ int bit_count(lane_mask bits) { return __builtin_popcountll(bits); }
__device__ __forceinline__ int lowest_bit(lane_mask bits) { return __builtin_ctzll(bits); }
__device__ __forceinline__ int highest_bit(lane_mask bits) { return 63 - __builtin_clzll(bits); }

} // namespace gait::detail::backend
