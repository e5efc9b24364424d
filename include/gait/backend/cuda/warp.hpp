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
