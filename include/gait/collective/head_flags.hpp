#pragma once

#include "warp.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// A bit in shared memory for each of a warp's items: whether it is a head, the first of a segment.
struct head_flags {
  /// The room that it takes for each lane, if each has so many items.
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int lane_items) {
    return 4 * ceil_div(lane_items, 32);
  }

  /// Every lane makes this call, once all of them have read the flags before.
  __device__ __forceinline__ void clear(int lane_items) const {
    GAIT_DETAIL_NO_UNROLL
    for (int i = lane_in_warp(); 32 * i < lane_items * warp_lanes; i += warp_lanes) cell[i] = 0;
    backend::sync_warp();
  }

  /// Sets the `flags` from `place` on, which reach over no multiple of 32.
  __device__ __forceinline__ void set(int place, unsigned flags = 1) const {
    atomicOr(cell + quotient<32>(place), flags << (place & 31));
  }

  template <int N>
  __device__ __forceinline__ unsigned of_tile(int tile) const {
    return cell[quotient<32 / N>(tile)] >> (tile * N & 31) & ((1U << N) - 1);
  }

  unsigned* cell;
};

} // namespace gait::detail
#endif
