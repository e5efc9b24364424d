#pragma once

#include "../kernel.hpp"

#include <cub/block/block_reduce.cuh>

namespace gait::detail::backend {

/// Folds the values of the first `valid` threads, in a fixed order. Thread 0 gets the result.
template <int Threads, bool /*OpTakesAnything*/, class T, class Op>
__device__ __forceinline__ T block_reduce(const T& value, Op op, int valid) {
  using vendor = CUB_NS_QUALIFIER::BlockReduce<T, Threads>;
  __shared__ typename vendor::TempStorage storage;
  return vendor(storage).Reduce(value, op, valid);
}

} // namespace gait::detail::backend
