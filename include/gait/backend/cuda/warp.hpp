#pragma once

#include "../kernel.hpp"

namespace gait::detail::backend {

inline constexpr int max_warp_lanes = 32;
inline constexpr int warp_lanes = 32;

using lane_mask = unsigned;

__device__ __forceinline__ unsigned shuffle(unsigned cell, int lane) {
  return __shfl_sync(~0U, cell, lane);
}

__device__ __forceinline__ unsigned shuffle_up(unsigned cell, int distance) {
  return __shfl_up_sync(~0U, cell, static_cast<unsigned>(distance));
}

__device__ __forceinline__ unsigned shuffle_down(unsigned cell, int distance) {
  return __shfl_down_sync(~0U, cell, static_cast<unsigned>(distance));
}

__device__ __forceinline__ unsigned shuffle_xor(unsigned cell, int bits) {
  return __shfl_xor_sync(~0U, cell, bits);
}

__device__ __forceinline__ lane_mask group_mask(int lanes) {
  int lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lanes == warp_lanes ? ~0U : ((1U << lanes) - 1) << (lane & -lanes);
}

__device__ __forceinline__ unsigned shuffle_xor_in_group(unsigned cell, int bits, int lanes) {
  return __shfl_xor_sync(group_mask(lanes), cell, bits);
}

__device__ __forceinline__ unsigned first_in_group(unsigned cell, int lanes) {
  return __shfl_sync(group_mask(lanes), cell, 0, lanes);
}

__device__ __forceinline__ bool may_shuffle_as_warp() { return __activemask() == ~0U; }

__device__ __forceinline__ lane_mask vote(bool yes) { return __ballot_sync(~0U, yes); }

__device__ __forceinline__ int uniform(int number) { return __shfl_sync(~0U, number, 0); }

// This also keeps the address in a register. Working it out again at each use takes a slow read.
template <class T>
__device__ __forceinline__ T* uniform(T* shared) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  return static_cast<T*>(__cvta_shared_to_generic(shuffle(address, 0)));
}

__device__ __forceinline__ void sync_warp() { __syncwarp(); }

__device__ __forceinline__ int bit_count(lane_mask bits) { return __popc(bits); }
__device__ __forceinline__ int lowest_bit(lane_mask bits) {
  return __ffs(static_cast<int>(bits)) - 1;
}
__device__ __forceinline__ int highest_bit(lane_mask bits) {
  return 31 - __clz(static_cast<int>(bits));
}

} // namespace gait::detail::backend
