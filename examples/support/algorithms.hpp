#pragma once

// gait leaves sorting to the vendor's library, which takes gait's iterators.

#include "../../support/gpu.hpp"

#if GAIT_BACKEND_CUDA
#include <cub/device/device_merge_sort.cuh>
#else
#include <iostream> // rocPRIM 5 needs it, and does not include it.

#include <rocprim/device/device_merge_sort.hpp>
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
