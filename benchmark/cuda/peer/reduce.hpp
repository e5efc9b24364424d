#pragma once

#include "../../harness/job.hpp"
#include "operators.hpp"

#include <cub/device/device_reduce.cuh>

namespace bench::peer {

/// The fold of `f(in[i])`. Over a pointer, its loads are vectorised.
template <class In, class F, class T, class Op>
auto reduce(In in, F f, T* out, int count, Op op, T init) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(scratch, bytes, in, out, count, known<T>(op), f,
                                              init);
  };
}

template <class T, class Value, class Index>
void time_arg_max(job& each, const T* in, Value* value, Index* index, int count) {
  if constexpr (std::is_arithmetic_v<T>) {
    each.time("arg-max", [=](void* scratch, std::size_t& bytes) {
      return cub::DeviceReduce::ArgMax(scratch, bytes, in, value, index, count);
    });
  }
}

} // namespace bench::peer
