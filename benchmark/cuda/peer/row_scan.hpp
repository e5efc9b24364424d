#pragma once

#include "../../harness/job.hpp"
#include "map.hpp"

#include <cub/device/device_scan.cuh>
#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>
#endif

namespace bench::peer {

/// Running sums that start from `zero` in each row.
template <class T, class Sum>
void time_row_sums(job& each, const T* in, T* out, int rows, int width, [[maybe_unused]] Sum zero) {
  const auto sums = transform(converted<Sum>{}, in);
  each.time("scan by key", [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, transform(over{width}, counting()),
                                              sums, out, rows * width);
  });
#if __has_include(<cub/device/device_segmented_scan.cuh>)
  const auto offsets = transform(times{width}, counting());
  each.time("segmented", [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedScan::InclusiveSegmentedScanInit(
        scratch, bytes, sums, out, offsets, offsets + 1, rows, cuda::std::plus<Sum>{}, zero);
  });
#endif
}

} // namespace bench::peer
