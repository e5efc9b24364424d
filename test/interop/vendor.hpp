#pragma once

// CUB's, hipCUB's and rocPRIM's algorithms under one set of names, so that one test serves all.

#include "../support/testing.hpp"

#if GAIT_BACKEND_CUDA
#include <cub/cub.cuh>
namespace vendor_cub = CUB_NS_QUALIFIER;
using scan_count = int;
#elif defined(TEST_HIPCUB)
#include <hipcub/hipcub.hpp>
namespace vendor_cub = hipcub;
using scan_count = std::size_t;
#else
#include <rocprim/block/block_load.hpp>
#include <rocprim/block/block_store.hpp>
#include <rocprim/device/device_adjacent_difference.hpp>
#include <rocprim/device/device_merge_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_segmented_reduce.hpp>
#include <rocprim/device/device_select.hpp>
#include <rocprim/iterator/arg_index_iterator.hpp>
#endif

namespace test::vendor {

/// Calls `algorithm(scratch, bytes, args...)` for the size, and then for the work.
#define WITH_SCRATCH(algorithm, ...)                                                               \
  std::size_t bytes = 0;                                                                           \
  ASSERT_EQ(static_cast<int>(algorithm(nullptr, bytes, __VA_ARGS__)), 0);                          \
  const gpu::buffer<u8> scratch(static_cast<int64_t>(bytes) + 1);                                  \
  ASSERT_EQ(static_cast<int>(algorithm(scratch.begin(), bytes, __VA_ARGS__)), 0);                  \
  gpu::synchronize()

#if GAIT_BACKEND_CUDA || defined(TEST_HIPCUB)

template <class In, class Out>
void sum(In in, Out out, int count) {
  WITH_SCRATCH(vendor_cub::DeviceReduce::Sum, in, out, count);
}

template <class In, class Out>
void inclusive_sum(In in, Out out, int count) {
  WITH_SCRATCH(vendor_cub::DeviceScan::InclusiveSum, in, out, static_cast<scan_count>(count));
}

template <class In, class Out, class Keep>
void select(In in, Out out, int* kept, int count, Keep keep) {
  WITH_SCRATCH(vendor_cub::DeviceSelect::If, in, out, kept, count, keep);
}

template <class It, class Less>
void merge_sort(It keys, int count, Less less) {
  WITH_SCRATCH(vendor_cub::DeviceMergeSort::SortKeys, keys, static_cast<unsigned>(count), less);
}

template <class In, class Out, class Offsets>
void segmented_sum(In in, Out out, int segments, Offsets offsets) {
  WITH_SCRATCH(vendor_cub::DeviceSegmentedReduce::Sum, in, out, segments, offsets, offsets + 1);
}

template <class In, class Out, class Op>
void adjacent_difference(In in, Out out, int count, Op op) {
  WITH_SCRATCH(vendor_cub::DeviceAdjacentDifference::SubtractLeftCopy, in, out, count, op);
}

template <class T, class In, class Out>
__global__ void block_copy(In in, Out out) {
  using load = vendor_cub::BlockLoad<T, 64, 4, vendor_cub::BLOCK_LOAD_VECTORIZE>;
  using store = vendor_cub::BlockStore<T, 64, 4, vendor_cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ typename load::TempStorage load_storage;
  __shared__ typename store::TempStorage store_storage;
  T items[4];
  load(load_storage).Load(in, items);
  store(store_storage).Store(out, items);
}

inline auto with_indices(const int* items) {
  return vendor_cub::ArgIndexInputIterator<const int*>(items);
}

#else

inline std::size_t size(int count) { return static_cast<std::size_t>(count); }

template <class In, class Out>
void sum(In in, Out out, int count) {
  WITH_SCRATCH(rocprim::reduce, in, out, size(count));
}

template <class In, class Out>
void inclusive_sum(In in, Out out, int count) {
  WITH_SCRATCH(rocprim::inclusive_scan, in, out, size(count));
}

template <class In, class Out, class Keep>
void select(In in, Out out, int* kept, int count, Keep keep) {
  WITH_SCRATCH(rocprim::select, in, out, kept, size(count), keep);
}

template <class It, class Less>
void merge_sort(It keys, int count, Less less) {
  WITH_SCRATCH(rocprim::merge_sort, keys, keys, size(count), less);
}

template <class In, class Out, class Offsets>
void segmented_sum(In in, Out out, int segments, Offsets offsets) {
  WITH_SCRATCH(rocprim::segmented_reduce, in, out, static_cast<unsigned>(segments), offsets,
               offsets + 1);
}

template <class In, class Out, class Op>
void adjacent_difference(In in, Out out, int count, Op op) {
  WITH_SCRATCH(rocprim::adjacent_difference, in, out, size(count), op);
}

template <class T, class In, class Out>
__global__ void block_copy(In in, Out out) {
  using load = rocprim::block_load<T, 64, 4, rocprim::block_load_method::block_load_vectorize>;
  using store = rocprim::block_store<T, 64, 4, rocprim::block_store_method::block_store_transpose>;
  __shared__ typename store::storage_type storage;
  T items[4];
  load().load(in, items);
  store().store(out, items, storage);
}

inline auto with_indices(const int* items) { return rocprim::make_arg_index_iterator(items); }

#endif

#undef WITH_SCRATCH

} // namespace test::vendor
