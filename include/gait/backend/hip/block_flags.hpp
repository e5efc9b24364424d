#pragma once

#include "../kernel.hpp"
#include "storage.hpp"

#pragma push_macro("I") // <complex.h> defines it, and rocPRIM uses the name.
#undef I
#include <rocprim/block/block_discontinuity.hpp>
#pragma pop_macro("I")

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_flags {
  using vendor = rocprim::block_discontinuity<T, X, Y, Z>;
  using storage_type = storage_for<vendor>;

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_heads(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op) {
    vendor().flag_heads(flags, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_heads(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op, const T& predecessor) {
    vendor().flag_heads(flags, predecessor, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_tails(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op) {
    vendor().flag_tails(flags, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_tails(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op, const T& successor) {
    vendor().flag_tails(flags, successor, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both(storage_type& storage, T (&in)[N],
                                                   Out (&heads)[N], Out (&tails)[N], Op op) {
    vendor().flag_heads_and_tails(heads, tails, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both_after(storage_type& storage, T (&in)[N],
                                                         Out (&heads)[N], Out (&tails)[N], Op op,
                                                         const T& predecessor) {
    vendor().flag_heads_and_tails(heads, predecessor, tails, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both_before(storage_type& storage, T (&in)[N],
                                                          Out (&heads)[N], Out (&tails)[N], Op op,
                                                          const T& successor) {
    vendor().flag_heads_and_tails(heads, tails, successor, in, op, storage.raw);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void
  flag_both_between(storage_type& storage, T (&in)[N], Out (&heads)[N], Out (&tails)[N], Op op,
                    const T& predecessor, const T& successor) {
    vendor().flag_heads_and_tails(heads, predecessor, tails, successor, in, op, storage.raw);
  }
};

} // namespace gait::detail::backend
