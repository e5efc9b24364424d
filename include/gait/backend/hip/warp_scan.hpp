#pragma once

#include "../kernel.hpp"
#include "cross_lane.hpp"
#include "storage.hpp"

#pragma push_macro("I") // <complex.h> defines it, and rocPRIM uses the name.
#undef I
#include <rocprim/functional.hpp>
#include <rocprim/intrinsics/warp_shuffle.hpp>
#include <rocprim/warp/warp_scan.hpp>
#pragma pop_macro("I")

namespace gait::detail::backend {

/// The fold of the values up to and including this lane's, in a logical warp of 32 lanes, which is
/// right in a wave of either size. Unless `CrossLane`, the warp may lack its last lanes.
template <bool CrossLane, class T, class Op>
__device__ __forceinline__ T scan_of_32(const T& value, Op op, [[maybe_unused]] int lane) {
  T result = value;
  if constexpr (CrossLane && has_cross_lane_paths) {
    using vendor = rocprim::warp_scan<T, 32>;
    __shared__ storage_for<vendor> empty;
    vendor().inclusive_scan(value, result, empty.raw, op);
  } else {
    GAIT_DETAIL_UNROLL
    for (int distance = 1; distance < 32; distance *= 2) {
      const T before = rocprim::warp_shuffle_up(result, static_cast<unsigned>(distance), 32);
      if (distance <= lane) result = op(before, result);
    }
  }
  return result;
}

} // namespace gait::detail::backend
