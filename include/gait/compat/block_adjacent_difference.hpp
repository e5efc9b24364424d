#pragma once

#include "../block/adjacent_difference.hpp"
#include "../block/discontinuity.hpp"

#if GAIT_HAS_GPU
namespace gait::compat {

/// The vendors' class as it was, with the `Flag*` calls that CUB 2.6 and hipCUB 4.0 removed.
/// Those call `op(later, earlier [, index of later])`, the reverse of `block_discontinuity`, and
/// store what it returns, not just its truth. An item without a neighbour gets 1.
template <class T, int DimX, int DimY = 1, int DimZ = 1, int LegacyArchitecture = 0>
class BlockAdjacentDifference {
  using difference = block_adjacent_difference<T, DimX, DimY, DimZ>;

public:
  /// One for each direction, so that heads and tails need no barrier between them.
  struct TempStorage {
    typename difference::storage_type left;  ///< For differences to the left, and for heads.
    typename difference::storage_type right; ///< For differences to the right, and for tails.
  };

  __device__ BlockAdjacentDifference() : storage_(own_storage()) {}
  /// Without `storage`, it has shared memory of its own.
  __device__ BlockAdjacentDifference(TempStorage& storage) : storage_(storage) {}

  ///@{
  /// As the vendors' calls of these names.
  template <int N, class Out, class Op>
  __device__ void SubtractLeft(const T (&in)[N], Out (&out)[N], Op op) {
    left().subtract_left(in, out, op);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractLeft(const T (&in)[N], Out (&out)[N], Op op, T predecessor) {
    left().subtract_left(in, out, op, predecessor);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractLeftPartialTile(const T (&in)[N], Out (&out)[N], Op op, int valid) {
    left().subtract_left_partial(in, out, op, valid);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractLeftPartialTile(const T (&in)[N], Out (&out)[N], Op op, int valid,
                                          T predecessor) {
    left().subtract_left_partial(in, out, op, valid, predecessor);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractRight(const T (&in)[N], Out (&out)[N], Op op) {
    right().subtract_right(in, out, op);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractRight(const T (&in)[N], Out (&out)[N], Op op, T successor) {
    right().subtract_right(in, out, op, successor);
  }

  template <int N, class Out, class Op>
  __device__ void SubtractRightPartialTile(const T (&in)[N], Out (&out)[N], Op op, int valid) {
    right().subtract_right_partial(in, out, op, valid);
  }
  ///@}

  ///@{
  /// Flags the first item of each run.
  template <int N, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[N], const T (&in)[N], Op op) {
    flag_heads(heads, copy_of(in), op, nullptr);
  }

  template <int N, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[N], const T (&in)[N], Op op, T predecessor) {
    flag_heads(heads, copy_of(in), op, &predecessor);
  }
  ///@}

  /// These two also give each item's predecessor, where it has one.
  template <int N, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[N], const T (&in)[N], T (&predecessors)[N], Op op) {
    const auto earlier = flag_heads(heads, copy_of(in), op, nullptr);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (i > 0 || detail::thread_rank() > 0) predecessors[i] = earlier[i];
    }
  }

  /// The same, where the first thread's `predecessor` stands before the first item.
  template <int N, class Flag, class Op>
  __device__ void FlagHeads(Flag (&heads)[N], const T (&in)[N], T (&predecessors)[N], Op op,
                            T predecessor) {
    const auto earlier = flag_heads(heads, copy_of(in), op, &predecessor);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) predecessors[i] = earlier[i];
  }

  ///@{
  /// Flags the last item of each run.
  template <int N, class Flag, class Op>
  __device__ void FlagTails(Flag (&tails)[N], const T (&in)[N], Op op) {
    flag_tails(tails, copy_of(in), op, nullptr);
  }

  template <int N, class Flag, class Op>
  __device__ void FlagTails(Flag (&tails)[N], const T (&in)[N], Op op, T successor) {
    flag_tails(tails, copy_of(in), op, &successor);
  }
  ///@}

  ///@{
  /// Flags both ends of each run. A neighbour follows the flags that it is for.
  template <int N, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[N], Flag (&tails)[N], const T (&in)[N], Op op) {
    flag_both(heads, nullptr, tails, nullptr, copy_of(in), op);
  }

  template <int N, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[N], Flag (&tails)[N], T successor,
                                    const T (&in)[N], Op op) {
    flag_both(heads, nullptr, tails, &successor, copy_of(in), op);
  }

  template <int N, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[N], T predecessor, Flag (&tails)[N],
                                    const T (&in)[N], Op op) {
    flag_both(heads, &predecessor, tails, nullptr, copy_of(in), op);
  }

  template <int N, class Flag, class Op>
  __device__ void FlagHeadsAndTails(Flag (&heads)[N], T predecessor, Flag (&tails)[N], T successor,
                                    const T (&in)[N], Op op) {
    flag_both(heads, &predecessor, tails, &successor, copy_of(in), op);
  }
  ///@}

private:
  /// As the operator of a subtraction, it moves every item over by one.
  struct neighbour {
    __device__ T operator()(const T& /*item*/, const T& next_to_it) const { return next_to_it; }
  };

  __device__ static TempStorage& own_storage() {
    __shared__ TempStorage storage;
    return storage;
  }

  __device__ difference left() { return difference(storage_.left); }
  __device__ difference right() { return difference(storage_.right); }

  template <int N>
  __device__ static array<T, N> copy_of(const T (&in)[N]) {
    return detail::private_copy<T>(in);
  }

  // Below, a null neighbour is one that the tile does not have.

  template <int N, class Flag, class Op>
  __device__ __forceinline__ array<T, N> flag_heads(Flag (&heads)[N], const array<T, N>& in, Op& op,
                                                    const T* predecessor) {
    auto earlier = in;
    left().subtract_left(in, earlier, neighbour{}, predecessor ? *predecessor : in[0]);
    const int first = detail::thread_rank() * N;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (first + i == 0 && !predecessor) {
        detail::assign(heads[i], 1);
      } else {
        detail::assign(heads[i], detail::call_with_index(op, in[i], earlier[i], first + i));
      }
    }
    return earlier;
  }

  template <int N, class Flag, class Op>
  __device__ __forceinline__ void flag_tails(Flag (&tails)[N], const array<T, N>& in, Op& op,
                                             const T* successor) {
    auto later = in;
    right().subtract_right(in, later, neighbour{}, successor ? *successor : in[0]);
    const int first = detail::thread_rank() * N;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (first + i + 1 == DimX * DimY * DimZ * N && !successor) {
        detail::assign(tails[i], 1);
      } else {
        detail::assign(tails[i], detail::call_with_index(op, later[i], in[i], first + i + 1));
      }
    }
  }

  template <int N, class Flag, class Op>
  __device__ __forceinline__ void flag_both(Flag (&heads)[N], const T* predecessor,
                                            Flag (&tails)[N], const T* successor,
                                            const array<T, N>& in, Op& op) {
    flag_heads(heads, in, op, predecessor);
    flag_tails(tails, in, op, successor);
  }

  TempStorage& storage_;
};

} // namespace gait::compat
#endif
