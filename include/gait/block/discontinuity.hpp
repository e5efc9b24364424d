#pragma once

#include "../backend/block_flags.hpp"
#include "detail/flag_test.hpp"
#include "detail/thread_items.hpp"
#include "no_neighbour.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Flags the first and last items of runs among a block's items, through CUB or rocPRIM. A run ends
/// where `op(earlier, later)`, or `op(earlier, later, index of later)`, is true. An item without a
/// neighbour is flagged. Tiles, arrays and storage are as for `block_adjacent_difference`.
///
///     using runs = gait::block_discontinuity<int, 256>;
///     __shared__ runs::storage_type storage;
///     runs(storage).flag_heads(tile, heads, gait::not_equal_to{});
template <class T, int DimX, int DimY = 1, int DimZ = 1>
class block_discontinuity {
  static_assert(DimX > 0 && DimY > 0 && DimZ > 0, "Each dimension of a block must be positive.");

  using item = detail::flagged_t<T>;
  using backend = detail::backend::block_flags<item, DimX, DimY, DimZ>;

  template <class Op>
  using test = detail::flag_test<T, Op>;

public:
  /// The `__shared__` memory that it needs.
  using storage_type = typename backend::storage_type;

  /// Every thread gives the same `storage`.
  __device__ explicit block_discontinuity(storage_type& storage) : storage_(storage) {}

  /// `heads[i] = op(in[i - 1], in[i])`.
  template <class In, class Flags, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void flag_heads(const In& in, Flags& heads, Op op, Absent = {}) {
    auto copy = detail::private_copy<item>(in, heads);
    backend::flag_heads(storage_, copy.items, detail::c_array(heads), test<Op>{op});
  }

  /// The first thread's `predecessor` stands before the first item.
  template <class In, class Flags, class Op>
  __device__ __forceinline__ void flag_heads(const In& in, Flags& heads, Op op, T predecessor) {
    auto copy = detail::private_copy<item>(in, heads);
    backend::flag_heads(storage_, copy.items, detail::c_array(heads), test<Op>{op}, predecessor);
  }

  /// `tails[i] = op(in[i], in[i + 1])`.
  template <class In, class Flags, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void flag_tails(const In& in, Flags& tails, Op op, Absent = {}) {
    auto copy = detail::private_copy<item>(in, tails);
    backend::flag_tails(storage_, copy.items, detail::c_array(tails), test<Op>{op});
  }

  /// The last thread's `successor` stands after the last item.
  template <class In, class Flags, class Op>
  __device__ __forceinline__ void flag_tails(const In& in, Flags& tails, Op op, T successor) {
    auto copy = detail::private_copy<item>(in, tails);
    backend::flag_tails(storage_, copy.items, detail::c_array(tails), test<Op>{op}, successor);
  }

  /// Both at once. Either neighbour is an item or `gait::no_neighbour{}`.
  template <class In, class Flags, class Op, class Predecessor = no_neighbour,
            class Successor = no_neighbour>
  __device__ __forceinline__ void
  flag_heads_and_tails(const In& in, Flags& heads, Flags& tails, Op op,
                       [[maybe_unused]] Predecessor predecessor = {},
                       [[maybe_unused]] Successor successor = {}) {
    auto copy = detail::private_copy<item>(in, heads, tails);
    auto& head_flags = detail::c_array(heads);
    auto& tail_flags = detail::c_array(tails);
    constexpr bool first = std::is_same_v<Predecessor, no_neighbour>;
    constexpr bool last = std::is_same_v<Successor, no_neighbour>;
    if constexpr (first && last) {
      backend::flag_both(storage_, copy.items, head_flags, tail_flags, test<Op>{op});
    } else if constexpr (last) {
      backend::flag_both_after(storage_, copy.items, head_flags, tail_flags, test<Op>{op},
                               static_cast<T>(predecessor));
    } else if constexpr (first) {
      backend::flag_both_before(storage_, copy.items, head_flags, tail_flags, test<Op>{op},
                                static_cast<T>(successor));
    } else {
      backend::flag_both_between(storage_, copy.items, head_flags, tail_flags, test<Op>{op},
                                 static_cast<T>(predecessor), static_cast<T>(successor));
    }
  }

  /// Only the block's first `valid` items take part, and the flags of the rest are 0. It may be any
  /// number, the same in all threads. A neighbour is an item or `gait::no_neighbour{}`.
  template <class In, class Flags, class Op, class Predecessor = no_neighbour>
  __device__ __forceinline__ void flag_heads_partial(const In& in, Flags& heads, Op op,
                                                     std::int64_t valid,
                                                     Predecessor predecessor = {}) {
    const int count = in_tile<In>(valid);
    flag_heads(in, heads, detail::among_valid<Op>{op, count}, predecessor);
    if (count == 0) detail::assign(heads[0], false);
  }

  /// `successor` stands after the last valid item, and is taken from the thread that holds it.
  template <class In, class Flags, class Op, class Successor = no_neighbour>
  __device__ __forceinline__ void flag_tails_partial(const In& in, Flags& tails, Op op,
                                                     std::int64_t valid, Successor successor = {}) {
    const int count = in_tile<In>(valid);
    const auto copy = detail::private_copy<T>(in, tails);
    flag_tails(copy, tails, detail::among_valid<Op>{op, count});
    end_tails(copy, tails, op, count, successor);
  }

  /// Both at once, for the block's first `valid` items.
  template <class In, class Flags, class Op, class Predecessor = no_neighbour,
            class Successor = no_neighbour>
  __device__ __forceinline__ void
  flag_heads_and_tails_partial(const In& in, Flags& heads, Flags& tails, Op op, std::int64_t valid,
                               Predecessor predecessor = {}, Successor successor = {}) {
    const int count = in_tile<In>(valid);
    const auto copy = detail::private_copy<T>(in, heads, tails);
    flag_heads_and_tails(copy, heads, tails, detail::among_valid<Op>{op, count}, predecessor);
    if (count == 0) detail::assign(heads[0], false);
    end_tails(copy, tails, op, count, successor);
  }

private:
  template <class In>
  __device__ static int in_tile(std::int64_t valid) {
    return detail::valid_items(valid, DimX * DimY * DimZ * detail::length_of<In>);
  }

  /// Sets the tails from the last valid item on, where the vendors know only of the block's end.
  template <int N, class Flags, class Op, class Successor>
  __device__ __forceinline__ static void end_tails(const array<T, N>& items, Flags& tails,
                                                   [[maybe_unused]] Op& op, int valid,
                                                   [[maybe_unused]] const Successor& successor) {
    const int last = valid - 1 - detail::thread_rank() * N;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (i < last) continue;
      bool is_tail = i == last;
      if constexpr (!std::is_same_v<Successor, no_neighbour>) {
        is_tail = is_tail && static_cast<bool>(detail::call_with_index<Op, T>(
                                 op, items[i], static_cast<T>(successor), valid));
      }
      detail::assign(tails[i], is_tail);
    }
  }

  storage_type& storage_;
};

} // namespace gait
#endif
