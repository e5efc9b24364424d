#pragma once

#include "../../harness/job.hpp"
#include "map.hpp"
#include "operators.hpp"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#if __has_include(<cub/device/device_segmented_scan.cuh>)
#include <cub/device/device_segmented_scan.cuh>
#endif

namespace bench::peer {

/// CUB's folds by key work in the type of their input.
template <class T, class In>
auto as_items_of(In in) {
  if constexpr (std::is_same_v<typename std::iterator_traits<In>::value_type, T>) {
    return in;
  } else {
    return transform(converted<T>{}, in);
  }
}

template <bool Inclusive, class Keys, class In, class T, class Equal, class Op>
auto scan_by_key(Keys keys, In in, T* out, int count, Equal equal, Op op, T identity) {
  return [=](void* scratch, std::size_t& bytes) {
    if constexpr (Inclusive) {
      static_cast<void>(identity);
      return cub::DeviceScan::InclusiveScanByKey(scratch, bytes, keys, as_items_of<T>(in), out,
                                                 known<T>(op), count, equal);
    } else {
      return cub::DeviceScan::ExclusiveScanByKey(scratch, bytes, keys, as_items_of<T>(in), out,
                                                 known<T>(op), identity, count, equal);
    }
  };
}

template <class Key, class In, class T, class Op>
auto reduce_by_key(const Key* keys, In in, Key* run_keys, T* out, int* runs, int count, Op op) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, run_keys, as_items_of<T>(in), out,
                                          runs, known<T>(op), count);
  };
}

/// Only a new release has such a scan.
template <bool Inclusive, class In, class T, class Op>
void time_segmented_scan([[maybe_unused]] job& each, [[maybe_unused]] In in,
                         [[maybe_unused]] T* out, [[maybe_unused]] int segments,
                         [[maybe_unused]] const int* offsets, [[maybe_unused]] Op op,
                         [[maybe_unused]] T identity) {
#if __has_include(<cub/device/device_segmented_scan.cuh>)
  each.time("segmented", [=](void* scratch, std::size_t& bytes) {
    if constexpr (Inclusive) {
      return cub::DeviceSegmentedScan::InclusiveSegmentedScanInit(
          scratch, bytes, in, out, offsets, offsets + 1, segments, known<T>(op), identity);
    } else {
      return cub::DeviceSegmentedScan::ExclusiveSegmentedScan(
          scratch, bytes, in, out, offsets, offsets + 1, segments, known<T>(op), identity);
    }
  });
#endif
}

} // namespace bench::peer
