#pragma once

#include "../../harness/job.hpp"
#include "map.hpp"

#include <cub/device/device_copy.cuh>
#include <cub/device/device_scan.cuh>

namespace bench::peer {

template <class In>
auto running_sums(In in, int* out, int count) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, count);
  };
}

template <class T>
struct always {
  __host__ __device__ T operator()(int /*index*/) const { return value; }
  T value;
};

/// No constant iterator is in every release without being deprecated in one.
template <class T>
struct over_and_over {
  __host__ __device__ auto operator()(T value) const {
    return thrust::make_transform_iterator(thrust::make_counting_iterator(0), always<T>{value});
  }
};

template <class T>
struct pointer_into {
  __host__ __device__ T* operator()(int offset) const { return out + offset; }
  T* out;
};

struct length_between {
  __host__ __device__ u32 operator()(int begin, int end) const {
    return static_cast<u32>(end - begin);
  }
};

/// CUB's manual decodes runs by a batch of copies from constants. `time(variant, work)` times it.
template <class Values, class T, class Time>
void time_batched_fills(Values values, T* out, int segments, const int* offsets, Time time) {
  time("batched copy", [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceCopy::Batched(scratch, bytes, transform(over_and_over<T>{}, values),
                                    transform(pointer_into<T>{out}, offsets),
                                    transform(length_between{}, offsets, offsets + 1), segments);
  });
}

} // namespace bench::peer
