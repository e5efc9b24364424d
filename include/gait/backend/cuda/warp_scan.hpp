#pragma once

#include "../kernel.hpp"

#include <cub/warp/warp_scan.cuh>

namespace gait::detail::backend {

template <class Number>
__device__ __forceinline__ Number warp_sum(Number number) {
  using vendor = CUB_NS_QUALIFIER::WarpScan<Number>;
  typename vendor::TempStorage empty;
  vendor(empty).InclusiveSum(number, number);
  return number;
}

__device__ __forceinline__ int warp_max(int number) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0U, number);
#else
  GAIT_DETAIL_UNROLL
  // NOLINTNEXTLINE(readability-redundant-parentheses): <windows.h> has a macro of that name.
  for (int bit = 16; bit > 0; bit /= 2) number = (max)(number, __shfl_xor_sync(~0U, number, bit));
  return number;
#endif
}

} // namespace gait::detail::backend
