#pragma once

#include "../kernel.hpp"
#include "storage.hpp"

#include <rocprim/block/block_reduce.hpp>

namespace gait::detail::backend {

/// Folds the values of the first `valid` threads, in a fixed order. Thread 0 gets the result.
template <int Threads, class T, class Op>
__device__ __forceinline__ T block_reduce(const T& value, Op op, int valid) {
  using vendor = rocprim::block_reduce<T, Threads>;
  __shared__ storage_for<vendor> storage;
  T result = value;
  vendor().reduce(value, result, static_cast<unsigned>(valid), storage.raw, op);
  return result;
}

} // namespace gait::detail::backend
