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
    for (int k = 0; 32 * k < lane_items; ++k) cell[k * warp_lanes + lane_in_warp()] = 0;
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

  /// The place of the last head from `begin` to before `end`, or else any that is before `begin`.
  __device__ __forceinline__ int last_among(int begin, int end) const {
    GAIT_DETAIL_NO_UNROLL
    for (int last = end - 1; last >= begin; last = (last & -32) - 1) {
      const unsigned up_to_last = cell[quotient<32>(last)] << (31 - (last & 31));
      if (up_to_last != 0) return last - 31 + highest_bit(up_to_last);
    }
    return -1;
  }

  unsigned* cell;
};

} // namespace gait::detail
#endif
