#pragma once

#include "../kernel.hpp"
#include "storage.hpp"

#pragma push_macro("I") // <complex.h> defines it, and rocPRIM uses the name.
#undef I
#include <rocprim/block/block_adjacent_difference.hpp>
#pragma pop_macro("I")

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_difference {
  using vendor = rocprim::block_adjacent_difference<T, X, Y, Z>;
  using storage_type = storage_for<vendor>;

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left(storage_type& storage, T (&in)[N], Out (&out)[N],
                                              Op op) {
    vendor().subtract_left(in, out, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left(storage_type& storage, T (&in)[N], Out (&out)[N],
                                              Op op, const T& predecessor) {
    vendor().subtract_left(in, out, op, predecessor, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left_partial(storage_type& storage, T (&in)[N],
                                                      Out (&out)[N], Op op, int valid) {
    vendor().subtract_left_partial(in, out, op, static_cast<unsigned>(valid), storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void left_partial(storage_type& storage, T (&in)[N],
                                                      Out (&out)[N], Op op, int valid,
                                                      const T& predecessor) {
    vendor().subtract_left_partial(in, out, op, predecessor, static_cast<unsigned>(valid),
                                   storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right(storage_type& storage, T (&in)[N], Out (&out)[N],
                                               Op op) {
    vendor().subtract_right(in, out, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right(storage_type& storage, T (&in)[N], Out (&out)[N],
                                               Op op, const T& successor) {
    vendor().subtract_right(in, out, op, successor, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void right_partial(storage_type& storage, T (&in)[N],
                                                       Out (&out)[N], Op op, int valid) {
    vendor().subtract_right_partial(in, out, op, static_cast<unsigned>(valid), storage.raw);
  }
};

} // namespace gait::detail::backend
