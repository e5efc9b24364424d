#pragma once

// gait leaves scanning and sorting to the vendor's library, which takes gait's iterators.

#include "../../support/gpu.hpp"

#if GAIT_BACKEND_CUDA
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_scan.cuh>
#else
#include <iostream> // rocPRIM 5 needs it, and does not include it.

#include <rocprim/device/device_merge_sort.hpp>
#include <rocprim/device/device_scan.hpp>
#endif

namespace gpu {

/// Calls `algorithm(scratch, bytes)` for the size and then for the work, and waits for that.
template <class Algorithm>
void run_with_scratch(Algorithm algorithm) {
  std::size_t bytes = 0;
  const auto run = [&](void* scratch) {
    const auto code = static_cast<int>(algorithm(scratch, bytes));
    if (code != 0) throw std::runtime_error("a GPU call failed with error " + std::to_string(code));
  };
  run(nullptr);
  const buffer<char> scratch(static_cast<std::int64_t>(bytes) + 1);
  run(scratch.begin());
  synchronize();
}

template <class In, class Out, class Op>
void inclusive_scan(In in, Out out, std::int64_t count, Op op) {
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
#if GAIT_BACKEND_CUDA && CUB_VERSION < 200800
    if (count > INT32_MAX) throw std::runtime_error("this CUB scans at most 2^31 - 1 items");
    return cub::DeviceScan::InclusiveScan(scratch, bytes, in, out, op, static_cast<int>(count));
#elif GAIT_BACKEND_CUDA
    return cub::DeviceScan::InclusiveScan(scratch, bytes, in, out, op, count);
#else
    return rocprim::inclusive_scan(scratch, bytes, in, out, static_cast<std::size_t>(count), op);
#endif
  });
}

template <class It, class Less>
void sort(It items, int count, Less less) {
  run_with_scratch([&](void* scratch, std::size_t& bytes) {
#if GAIT_BACKEND_CUDA
    return cub::DeviceMergeSort::SortKeys(scratch, bytes, items, count, less);
#else
    return rocprim::merge_sort(scratch, bytes, items, items, static_cast<std::size_t>(count), less);
#endif
  });
}

} // namespace gpu
