#pragma once

#include "../kernel.hpp"

#include <cub/block/block_scan.cuh>

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_scan {
  using vendor = CUB_NS_QUALIFIER::BlockScan<T, X, CUB_NS_QUALIFIER::BLOCK_SCAN_WARP_SCANS, Y, Z>;
  using storage_type = typename vendor::TempStorage;

  template <bool /*OpTakesAnything*/, class Op>
  __device__ __forceinline__ static T exclusive(storage_type& storage, const T& value, Op op,
                                                T& running, int /*rank*/) {
    T before = value;
    T total = value;
    vendor(storage).ExclusiveScan(value, before, running, op, total);
    running = op(running, total);
    return before;
  }
};

} // namespace gait::detail::backend
