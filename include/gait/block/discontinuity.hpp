#pragma once

#include "../backend/block_flags.hpp"
#include "../detail/call.hpp"
#include "../detail/construct.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Stands for a predecessor or a successor that the tile does not have.
struct no_neighbour {};

namespace detail {

/// Calls `op(a, b, index)` if it can be, and otherwise `op(a, b)`.
template <class Op, class T>
__device__ __forceinline__ auto call_with_index(Op& op, const T& a, const T& b, int index) {
  if constexpr (can_call<Op&, const T&, const T&, int>) {
    return op(a, b, index);
  } else {
    return op(a, b);
  }
}

/// The one signature that both vendors recognise as taking the index, and pass on unchanged.
template <class T, class Op, class Item = shareable_t<T>>
struct flag_test {
  mutable Op op;
  __device__ __forceinline__ bool operator()(const Item& earlier, const Item& later,
                                             int index) const {
    return static_cast<bool>(detail::call_with_index<Op, T>(op, earlier, later, index));
  }
};

} // namespace detail

/// Flags the first and last items of runs in a block's tile, through CUB or rocPRIM. A run ends
/// where `op(earlier, later)`, or `op(earlier, later, index of later)`, is true. An item without a
/// neighbour is flagged. Tiles, arrays and storage are as for `block_adjacent_difference`.
///
///     using runs = gait::block_discontinuity<int, 256>;
///     __shared__ runs::storage_type storage;
///     runs(storage).flag_heads(tile, heads, gait::not_equal_to{});
template <class T, int DimX, int DimY = 1, int DimZ = 1>
class block_discontinuity {
  static_assert(DimX > 0 && DimY > 0 && DimZ > 0, "Each dimension of a block must be positive.");

  using item = detail::shareable_t<T>;
  using backend = detail::backend::block_flags<item, DimX, DimY, DimZ>;

  template <class Op>
  using test = detail::flag_test<T, Op>;

public:
  using storage_type = typename backend::storage_type;

  __device__ explicit block_discontinuity(storage_type& storage) : storage_(storage) {}

  /// `heads[i] = op(in[i - 1], in[i])`.
  template <class In, class Flags, class Op>
  __device__ __forceinline__ void flag_heads(const In& in, Flags& heads, Op op) {
    auto copy = detail::private_copy<item>(in, heads);
    backend::flag_heads(storage_, copy.items, detail::c_array(heads), test<Op>{op});
  }

  /// The first thread's `predecessor` stands before the tile.
  template <class In, class Flags, class Op>
  __device__ __forceinline__ void flag_heads(const In& in, Flags& heads, Op op, T predecessor) {
    auto copy = detail::private_copy<item>(in, heads);
    backend::flag_heads(storage_, copy.items, detail::c_array(heads), test<Op>{op}, predecessor);
  }

  /// `tails[i] = op(in[i], in[i + 1])`.
  template <class In, class Flags, class Op>
  __device__ __forceinline__ void flag_tails(const In& in, Flags& tails, Op op) {
    auto copy = detail::private_copy<item>(in, tails);
    backend::flag_tails(storage_, copy.items, detail::c_array(tails), test<Op>{op});
  }

  /// The last thread's `successor` stands after the tile.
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

private:
  storage_type& storage_;
};

} // namespace gait
#endif
