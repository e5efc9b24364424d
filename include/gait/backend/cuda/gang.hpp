#pragma once

#include "../kernel.hpp"

#include <cub/warp/warp_scan.cuh>

namespace gait::detail::backend {

__device__ __forceinline__ unsigned gang_shuffle(unsigned cell, int lane) {
  return __shfl_sync(~0U, cell, lane);
}

__device__ __forceinline__ unsigned gang_shuffle_up(unsigned cell, int distance) {
  return __shfl_up_sync(~0U, cell, static_cast<unsigned>(distance));
}

__device__ __forceinline__ unsigned gang_vote(bool yes) { return __ballot_sync(~0U, yes); }

template <class Number>
__device__ __forceinline__ Number gang_sum(Number number) {
  using vendor = CUB_NS_QUALIFIER::WarpScan<Number>;
  typename vendor::TempStorage empty;
  vendor(empty).InclusiveSum(number, number);
  return number;
}

__device__ __forceinline__ int gang_max(int number) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0U, number);
#else
  GAIT_DETAIL_UNROLL
  // NOLINTNEXTLINE(readability-redundant-parentheses): <windows.h> has a macro of that name.
  for (int bit = 16; bit > 0; bit /= 2) number = (max)(number, __shfl_xor_sync(~0U, number, bit));
  return number;
#endif
}

__device__ __forceinline__ int gang_uniform(int number) { return __shfl_sync(~0U, number, 0); }

// This also keeps the address in a register. Working it out again at each use takes a slow read.
template <class T>
__device__ __forceinline__ T* gang_uniform(T* shared) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  return static_cast<T*>(__cvta_shared_to_generic(gang_shuffle(address, 0)));
}

__device__ __forceinline__ void sync_gang() { __syncwarp(); }

__device__ __forceinline__ int bit_count(unsigned bits) { return __popc(bits); }
__device__ __forceinline__ int lowest_bit(unsigned bits) {
  return __ffs(static_cast<int>(bits)) - 1;
}
__device__ __forceinline__ int highest_bit(unsigned bits) {
  return 31 - __clz(static_cast<int>(bits));
}

} // namespace gait::detail::backend
