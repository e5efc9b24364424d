#pragma once

#include "warp_scan.hpp"

namespace gait::detail::backend {

__device__ __forceinline__ unsigned gang_shuffle(unsigned cell, int lane) {
  return static_cast<unsigned>(__shfl(static_cast<int>(cell), lane, 32));
}

__device__ __forceinline__ unsigned gang_shuffle_up(unsigned cell, int distance) {
  return static_cast<unsigned>(
      __shfl_up(static_cast<int>(cell), static_cast<unsigned>(distance), 32));
}

__device__ __forceinline__ unsigned gang_vote(bool yes) {
  return static_cast<unsigned>(__ballot(yes) >> (__lane_id() & 32));
}

template <class Number>
__device__ __forceinline__ Number gang_sum(Number number) {
  return backend::scan_of_32<true>(number, rocprim::plus<Number>{},
                                   static_cast<int>(__lane_id() % 32));
}

__device__ __forceinline__ int gang_max(int number) {
  const auto lane = static_cast<int>(__lane_id() % 32);
  return __shfl(backend::scan_of_32<true>(number, rocprim::maximum<int>{}, lane), 31, 32);
}

// The two gangs of a wave differ.
template <class T>
__device__ __forceinline__ T gang_uniform(T value) {
  return value;
}

__device__ __forceinline__ void sync_gang() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__device__ __forceinline__ int bit_count(unsigned bits) { return __builtin_popcount(bits); }
__device__ __forceinline__ int lowest_bit(unsigned bits) { return __builtin_ctz(bits); }
__device__ __forceinline__ int highest_bit(unsigned bits) { return 31 - __builtin_clz(bits); }

} // namespace gait::detail::backend
