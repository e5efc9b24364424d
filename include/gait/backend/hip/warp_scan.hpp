#pragma once

#include "cross_lane.hpp"
#include "storage.hpp"
#include "warp.hpp"

#pragma push_macro("I") // <complex.h> defines it, and rocPRIM uses the name.
#undef I
#include <rocprim/functional.hpp>
#include <rocprim/intrinsics/warp_shuffle.hpp>
#include <rocprim/warp/warp_scan.hpp>
#pragma pop_macro("I")

namespace gait::detail::backend {

/// The fold of the values up to and including this lane's. Unless `CrossLane`, the logical warp may
/// lack its last lanes.
template <bool CrossLane, class T, class Op>
__device__ __forceinline__ T scan_lanes(const T& value, Op op, [[maybe_unused]] int lane) {
  T result = value;
  if constexpr (CrossLane && has_cross_lane_paths) {
    using vendor = rocprim::warp_scan<T, warp_lanes>;
    __shared__ storage_for<vendor> empty;
    vendor().inclusive_scan(value, result, empty.raw, op);
  } else {
    GAIT_DETAIL_UNROLL
    for (int distance = 1; distance < warp_lanes; distance *= 2) {
      const T before =
          rocprim::warp_shuffle_up(result, static_cast<unsigned>(distance), warp_lanes);
      if (distance <= lane) result = op(before, result);
    }
  }
  return result;
}

template <class Number>
__device__ __forceinline__ Number warp_sum(Number number) {
  return backend::scan_lanes<true>(number, rocprim::plus<Number>{},
                                   static_cast<int>(__lane_id() % warp_lanes));
}

__device__ __forceinline__ int warp_max(int number) {
  const auto lane = static_cast<int>(__lane_id() % warp_lanes);
  return __shfl(backend::scan_lanes<true>(number, rocprim::maximum<int>{}, lane), warp_lanes - 1,
                warp_lanes);
}

} // namespace gait::detail::backend
