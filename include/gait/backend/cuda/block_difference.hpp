#pragma once

#include "../kernel.hpp"

#include <cub/block/block_adjacent_difference.cuh>

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_difference {
  using vendor = CUB_NS_QUALIFIER::BlockAdjacentDifference<T, X, Y, Z>;
  using storage_type = typename vendor::TempStorage;

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left(storage_type& storage, T (&in)[N], Out (&out)[N],
                                              Op op) {
    vendor(storage).SubtractLeft(in, out, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left(storage_type& storage, T (&in)[N], Out (&out)[N],
                                              Op op, const T& predecessor) {
    vendor(storage).SubtractLeft(in, out, op, predecessor);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left_partial(storage_type& storage, T (&in)[N],
                                                      Out (&out)[N], Op op, int valid) {
    vendor(storage).SubtractLeftPartialTile(in, out, op, valid);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left_partial(storage_type& storage, T (&in)[N],
                                                      Out (&out)[N], Op op, int valid,
                                                      const T& predecessor) {
    vendor(storage).SubtractLeftPartialTile(in, out, op, valid, predecessor);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right(storage_type& storage, T (&in)[N], Out (&out)[N],
                                               Op op) {
    vendor(storage).SubtractRight(in, out, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right(storage_type& storage, T (&in)[N], Out (&out)[N],
                                               Op op, const T& successor) {
    vendor(storage).SubtractRight(in, out, op, successor);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right_partial(storage_type& storage, T (&in)[N],
                                                       Out (&out)[N], Op op, int valid) {
    vendor(storage).SubtractRightPartialTile(in, out, op, valid);
  }
};

} // namespace gait::detail::backend
