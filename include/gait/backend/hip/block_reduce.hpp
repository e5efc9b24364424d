#pragma once

#include "../../detail/construct.hpp"
#include "../kernel.hpp"
#include "cross_lane.hpp"
#include "storage.hpp"
#include "warp.hpp"

#pragma push_macro("I") // <complex.h> defines it, and rocPRIM uses the name.
#undef I
#include <rocprim/intrinsics/warp_shuffle.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#pragma pop_macro("I")

// The rocPRIM of ROCm 7 takes every RDNA wave to have 32 lanes, and under -mwavefrontsize64 its
// block_reduce leaves half of them out. So a block is folded here in logical warps, which
// are right in a wave of either size.

namespace gait::detail::backend {

/// Folds the values of a logical warp's first `valid` lanes. Its lane 0 gets the result.
template <bool OpTakesAnything, class T, class Op>
__device__ __forceinline__ T warp_reduce(const T& value, Op op, int lane, int valid) {
  T result = value;
  if constexpr (OpTakesAnything && has_cross_lane_paths) {
    if (valid >= warp_lanes) {
      using vendor = rocprim::warp_reduce<T, warp_lanes>;
      __shared__ storage_for<vendor> empty;
      vendor().reduce(value, result, empty.raw, op);
      return result;
    }
  }
  const int lanes_after = lesser(valid, warp_lanes) - 1 - lane;
  GAIT_DETAIL_UNROLL
  for (int distance = 1; distance < warp_lanes; distance *= 2) {
    const T further =
        rocprim::warp_shuffle_down(result, static_cast<unsigned>(distance), warp_lanes);
    if (distance <= lanes_after) result = op(result, further);
  }
  return result;
}

/// Folds the values of the first `valid` threads, in a fixed order. Thread 0 gets the result.
template <int Threads, bool OpTakesAnything, class T, class Op>
__device__ __forceinline__ T block_reduce(const T& value, Op op, int valid) {
  constexpr int warps = Threads / warp_lanes;
  alignas(T) __shared__ unsigned char room[warps * sizeof(T)];
  T* const of_warp = reinterpret_cast<T*>(room);

  const auto rank = static_cast<int>(threadIdx.x);
  const int lane = rank % warp_lanes;
  T result = backend::warp_reduce<OpTakesAnything>(value, op, lane, valid - (rank - lane));
  if (lane == 0) detail::construct_at(of_warp + rank / warp_lanes, result);
  __syncthreads();

  if (rank != 0) return result;
  GAIT_DETAIL_UNROLL
  for (int i = 1; i < warps; ++i) {
    const T next = of_warp[i]; // An `op` that picks one of two references would need a flat load.
    if (i * warp_lanes < valid) result = op(result, next);
  }
  return result;
}

} // namespace gait::detail::backend
