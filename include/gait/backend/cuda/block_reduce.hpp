#pragma once

#include "../../detail/construct.hpp"
#include "../kernel.hpp"

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

namespace gait::detail::backend {

template <int Threads, bool /*OpTakesAnything*/, class T, class Op>
__device__ __forceinline__ T block_reduce(const T& value, Op op, int valid) {
  using vendor = CUB_NS_QUALIFIER::BlockReduce<T, Threads>;
  __shared__ typename vendor::TempStorage storage;
  return vendor(storage).Reduce(value, op, valid);
}

template <class T, int X, int Y, int Z>
struct block_allreduce {
  using vendor =
      CUB_NS_QUALIFIER::BlockReduce<T, X, CUB_NS_QUALIFIER::BLOCK_REDUCE_WARP_REDUCTIONS, Y, Z>;

  struct storage_type {
    typename vendor::TempStorage of_warps;
    alignas(T) unsigned char room[sizeof(T)];
  };

  template <bool /*OpTakesAnything*/, class Op>
  __device__ __forceinline__ static T of(storage_type& storage, const T& value, Op op, int rank) {
    T* const total = reinterpret_cast<T*>(storage.room);
    const T folded = vendor(storage.of_warps).Reduce(value, op);
    if (rank == 0) detail::construct_at(total, folded);
    __syncthreads();
    return *total;
  }
};

template <int Lanes, bool /*OpTakesAnything*/, class T, class Op>
__device__ __forceinline__ T group_reduce(const T& value, Op op) {
  using vendor = CUB_NS_QUALIFIER::WarpReduce<T, Lanes>;
  typename vendor::TempStorage unused; // A power of two of lanes only shuffles.
  return vendor(unused).Reduce(value, op);
}

} // namespace gait::detail::backend
