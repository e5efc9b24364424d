#pragma once

// CUB's scan, select and segmented algorithms.

#include "cccl.hpp"

#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>

namespace bench::peer {

template <class In, class T>
auto inclusive_sum(In in, T* out, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(memory, bytes, in, out, count);
  });
}

template <class In, class T, class Predicate>
auto select_if(In in, T* out, int* kept, int count, Predicate predicate) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceSelect::If(memory, bytes, in, out, kept, count, predicate);
  });
}

template <class In, class Flags, class T>
auto select_flagged(In in, Flags flags, T* out, int* kept, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceSelect::Flagged(memory, bytes, in, flags, out, kept, count);
  });
}

template <class In, class T>
auto unique(In in, T* out, int* kept, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceSelect::Unique(memory, bytes, in, out, kept, count);
  });
}

template <class In, class T>
auto run_length_encode(In in, T* values, int* lengths, int* runs, int count) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceRunLengthEncode::Encode(memory, bytes, in, values, lengths, runs, count);
  });
}

template <class In, class T, class Offsets>
auto sum_segments(In in, T* out, int segments, Offsets offsets) {
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Reduce(memory, bytes, in, out, segments, offsets,
                                              offsets + 1, cuda::std::plus<>{}, T{});
  });
}

/// `start(row)` is where each begins, for a release that has no form for rows of one width.
template <class In, class T, class Start>
auto sum_rows(In in, T* out, int rows, [[maybe_unused]] int width, [[maybe_unused]] Start start) {
#if CUB_VERSION >= 300100
  return with_scratch([=](void* memory, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Reduce(memory, bytes, in, out, rows, width,
                                              cuda::std::plus<>{}, T{});
  });
#else
  return sum_segments(in, out, rows, transform(counting(), start));
#endif
}

} // namespace bench::peer
