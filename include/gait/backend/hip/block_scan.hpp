#pragma once

#include "../../detail/construct.hpp"
#include "warp_scan.hpp"

// rocPRIM's own block_scan is wrong where its block_reduce is: see block_reduce.hpp.

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_scan {
  static constexpr int threads = X * Y * Z;
  static constexpr int warps = ceil_div(threads, warp_lanes);

  struct storage_type {
    alignas(T) unsigned char room[ceil_div(threads, 32) * sizeof(T)];
  };

  template <bool OpTakesAnything, class Op>
  __device__ __forceinline__ static T exclusive(storage_type& storage, const T& value, Op op,
                                                T& running, int rank) {
    T* const of_warp = reinterpret_cast<T*>(storage.room);
    const int lane = rank % warp_lanes;
    constexpr bool cross_lane = OpTakesAnything && threads % warp_lanes == 0;
    const T through = backend::scan_lanes<cross_lane>(value, op, lane);
    const T lanes_before = rocprim::warp_shuffle_up(through, 1U, warp_lanes);
    if (lane == warp_lanes - 1 || rank == threads - 1)
      detail::construct_at(of_warp + rank / warp_lanes, through);
    __syncthreads();

    T before = running;
    GAIT_DETAIL_UNROLL
    for (int warp = 0; warp < warps; ++warp) {
      const T next = of_warp[warp];
      running = op(running, next);
      if (warp < rank / warp_lanes) before = running;
    }
    if (lane > 0) before = op(before, lanes_before);
    return before;
  }
};

} // namespace gait::detail::backend
