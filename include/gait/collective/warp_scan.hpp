#pragma once

#include "../backend/warp_scan.hpp"
#include "../detail/fold.hpp"
#include "warp.hpp"

// Scans across the lanes of a logical warp. Every lane must make each call.

#if GAIT_HAS_GPU
namespace gait::detail {

/// The fold of the values up to and including this lane's. That of a lane from `lanes` on is of no
/// use.
template <class T, class Op>
__device__ __forceinline__ T warp_scan(const T& value, folder<T, Op>& fold,
                                       int lanes = warp_lanes) {
  if constexpr (takes_anything<Op, T> && !std::is_same_v<T, bool>) {
    return static_cast<T>(backend::warp_sum(+value)); // A byte is shuffled as an int anyway.
  } else {
    const int lane = lane_in_warp();
    T result = value;
    GAIT_DETAIL_UNROLL
    for (int distance = 1; distance < warp_lanes; distance *= 2) {
      const T before = detail::from_lane_before(result, distance);
      if (distance <= lane && lane < lanes) result = fold(before, result);
    }
    return result;
  }
}

struct warp_count {
  int before; ///< In the lanes before this one.
  int all;
};

/// So many are quickest kept as conditions, and voted on.
inline constexpr int few_flags = 4;

/// Counts the bits of each lane's `flags`, which has at most `Bits`.
template <int Bits>
__device__ __forceinline__ warp_count count_flags(unsigned flags) {
  if constexpr (Bits <= few_flags) {
    warp_count count{0, 0};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Bits; ++i) {
      const lane_mask votes = backend::vote((flags & 1U << i) != 0);
      count.before += bit_count(votes & lanes_before());
      count.all += bit_count(votes);
    }
    return count;
  } else {
    const int through = backend::warp_sum(bit_count(flags));
    return {through - bit_count(flags), detail::from_last_lane(through)};
  }
}

} // namespace gait::detail
#endif
