#pragma once

#include "../kernel.hpp"

#include <cub/block/block_discontinuity.cuh>

namespace gait::detail::backend {

template <class T, int X, int Y, int Z>
struct block_flags {
  using vendor = CUB_NS_QUALIFIER::BlockDiscontinuity<T, X, Y, Z>;
  using storage_type = typename vendor::TempStorage;

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_heads(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op) {
    vendor(storage).FlagHeads(flags, in, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_heads(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op, const T& predecessor) {
    vendor(storage).FlagHeads(flags, in, op, predecessor);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_tails(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op) {
    vendor(storage).FlagTails(flags, in, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_tails(storage_type& storage, T (&in)[N],
                                                    Out (&flags)[N], Op op, const T& successor) {
    vendor(storage).FlagTails(flags, in, op, successor);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both(storage_type& storage, T (&in)[N],
                                                   Out (&heads)[N], Out (&tails)[N], Op op) {
    vendor(storage).FlagHeadsAndTails(heads, tails, in, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both_after(storage_type& storage, T (&in)[N],
                                                         Out (&heads)[N], Out (&tails)[N], Op op,
                                                         const T& predecessor) {
    vendor(storage).FlagHeadsAndTails(heads, predecessor, tails, in, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void flag_both_before(storage_type& storage, T (&in)[N],
                                                          Out (&heads)[N], Out (&tails)[N], Op op,
                                                          const T& successor) {
    vendor(storage).FlagHeadsAndTails(heads, tails, successor, in, op);
  }

  template <int N, class Out, class Op>
  __device__ __forceinline__ static void
  flag_both_between(storage_type& storage, T (&in)[N], Out (&heads)[N], Out (&tails)[N], Op op,
                    const T& predecessor, const T& successor) {
    vendor(storage).FlagHeadsAndTails(heads, predecessor, tails, successor, in, op);
  }
};

} // namespace gait::detail::backend
