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

/// Folds the values of a group's first `valid` lanes. Its lane 0 gets the result.
template <int Lanes, bool OpTakesAnything, class T, class Op>
__device__ __forceinline__ T fold_group(const T& value, Op op, int lane, int valid) {
  T result = value;
  if constexpr (OpTakesAnything && has_cross_lane_paths && Lanes == warp_lanes) {
    if (valid >= warp_lanes) {
      using vendor = rocprim::warp_reduce<T, warp_lanes>;
      __shared__ storage_for<vendor> empty;
      vendor().reduce(value, result, empty.raw, op);
      return result;
    }
  }
  const int lanes_after = lesser(valid, Lanes) - 1 - lane;
  GAIT_DETAIL_UNROLL
  for (int distance = 1; distance < Lanes; distance *= 2) {
    const T further = rocprim::warp_shuffle_down(result, static_cast<unsigned>(distance), Lanes);
    if (distance <= lanes_after) result = op(result, further);
  }
  return result;
}

template <int Lanes, bool OpTakesAnything, class T, class Op>
__device__ __forceinline__ T group_reduce(const T& value, Op op) {
  const int lane = static_cast<int>(__lane_id()) % Lanes;
  return backend::fold_group<Lanes, OpTakesAnything>(value, op, lane, Lanes);
}

template <int Threads, bool OpTakesAnything, class T, class Op>
__device__ __forceinline__ T block_reduce(const T& value, Op op, int valid) {
  constexpr int warps = Threads / warp_lanes;
  alignas(T) __shared__ unsigned char room[warps * sizeof(T)];
  T* const of_warp = reinterpret_cast<T*>(room);

  const auto rank = static_cast<int>(threadIdx.x);
  const int lane = rank % warp_lanes;
  T result =
      backend::fold_group<warp_lanes, OpTakesAnything>(value, op, lane, valid - (rank - lane));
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

template <class T, int X, int Y, int Z>
struct block_allreduce {
  static constexpr int threads = X * Y * Z;

  struct storage_type {
    alignas(T) unsigned char room[ceil_div(threads, 32) * sizeof(T)];
  };

  template <bool OpTakesAnything, class Op>
  __device__ __forceinline__ static T of(storage_type& storage, const T& value, Op op, int rank) {
    T* const of_warp = reinterpret_cast<T*>(storage.room);
    const int lane = rank % warp_lanes;
    const T folded =
        backend::fold_group<warp_lanes, OpTakesAnything>(value, op, lane, threads - (rank - lane));
    if (lane == 0) detail::construct_at(of_warp + rank / warp_lanes, folded);
    __syncthreads();

    T total = of_warp[0];
    GAIT_DETAIL_UNROLL
    for (int warp = 1; warp < ceil_div(threads, warp_lanes); ++warp) {
      const T next = of_warp[warp];
      total = op(total, next);
    }
    return total;
  }
};

} // namespace gait::detail::backend
