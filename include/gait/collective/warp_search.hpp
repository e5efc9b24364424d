#pragma once

#include "warp.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// The last number from `low` to `high` that is not past what is sought, or one up to `slack`
/// before that. `low` is not asked about. Every lane makes the call, and tries one number in each
/// step. If the answers are out of order, the result is still `low` or a number that is not past.
template <class IsPast>
__device__ __forceinline__ std::int64_t warp_search(std::int64_t low, std::int64_t high,
                                                    IsPast is_past, int slack = 0) {
  while (low + slack < high) {
    const std::int64_t step = (high - low + warp_lanes - 1) / warp_lanes;
    const lane_mask past = backend::vote(is_past(lesser(low + (lane_in_warp() + 1) * step, high)));
    if (past == 0) {
      low = high;
    } else {
      low += lowest_bit(past) * step;
      high = lesser(low + step, high) - 1;
    }
  }
  return low;
}

} // namespace gait::detail
#endif
