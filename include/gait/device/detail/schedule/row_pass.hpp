#pragma once

#include "../../../detail/fold.hpp"
#include "../../../lowering/leaves.hpp"
#include "held_input.hpp"

// One pass over a row, or over a part of one, by the threads that share it.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct check_cycle {
  template <class Leaf, class Number>
  GAIT_HOST_DEVICE Leaf operator()(const Leaf& leaf, Number /*number*/) const {
    if constexpr (is_cycle<Leaf>)
      follow = follow && leaf.walk.shape.width() == width && leaf.walk.index % width == 0;
    return leaf;
  }

  std::int64_t width;
  bool& follow;
};

/// Whether each cycle of `in` has one item for each column, as weights do. A pass then reads its
/// base as it is, and does not have to find where each tile lies in it.
template <class In>
bool cycles_follow_rows(const In& in, std::int64_t width) {
  bool follow = true;
  detail::map_leaves(detail::lower<use::reading>(in), check_cycle{width, follow});
  return follow;
}

/// Replaces each cycle with its base, from `column` on.
template <bool WarpAgrees>
struct without_cycle {
  template <class Leaf, class Number>
  __device__ __forceinline__ auto operator()(const Leaf& leaf, Number /*number*/) const {
    if constexpr (!is_cycle<Leaf>) {
      return leaf;
    } else if constexpr (is_plain_array<decltype(leaf.base)>) {
      const auto* const first = leaf.base.layout.address(column);
      return array_node<item_of<Leaf>, WarpAgrees, false>{first, phase_of(first)};
    } else {
      return detail::moved(leaf.base, column);
    }
  }

  std::int64_t column;
};

template <bool Greater>
struct extreme {
  __device__ __forceinline__ float operator()(float a, float b) const {
    return extreme_of<Greater>(a, b);
  }
};

/// Where the order is free, the greater of two floats takes one instruction in place of three.
template <class T, class Op>
__device__ __forceinline__ auto fold_in_any_order([[maybe_unused]] const Op& op) {
  if constexpr (std::is_same_v<T, float> &&
                (std::is_same_v<Op, maximum> || std::is_same_v<Op, minimum>)) {
    return folder<T, extreme<std::is_same_v<Op, maximum>>>{};
  } else {
    return folder<T, Op>{op};
  }
}

/// What one thread has folded so far. Until it `has_value`, that is only a placeholder.
template <class T>
struct thread_fold {
  T value;
  bool has_value;
  int busy = 1; ///< How many threads have one. They are the first.
};

/// Only the first thread starts with `init`. Where the others can start with something, no tile has
/// to ask whether they have.
template <class T, class Op>
__device__ __forceinline__ thread_fold<T> start_fold(const folder<T, Op>& /*op*/, const T& init,
                                                     bool is_first) {
  if constexpr (takes_anything<Op, T>) {
    return {is_first ? init : static_cast<T>(-0.0F), true};
  } else {
    return {init,
            is_first || std::is_same_v<Op, extreme<true>> || std::is_same_v<Op, extreme<false>>};
  }
}

/// Items a tile, on the way to `Sink`: up to `most`, unless packed items need more for whole bytes.
template <class Sink>
GAIT_HOST_DEVICE constexpr int written_items(int most) {
  return clamp(items_to_store<Sink>(most), Sink::leaves().packed_columns > 0 ? 8 : 1, 16);
}

/// `WarpAgrees` if a warp mostly has threads of only one row.
template <bool WarpAgrees>
struct row_pass {
  /// A fold's tiles start with the pass, so that its order depends on no address.
  template <int N, class Node, class F, class Op, class T>
  __device__ __forceinline__ void fold(const Node& node, const F& f, folder<T, Op>& op,
                                       thread_fold<T>& own) const {
    for_each_tile<N>(node, 0, [&](int /*first*/, const auto& items) GAIT_DETAIL_INLINE_LAMBDA {
      const T folded = op.of(row_pass::apply(f, items));
      own.value = own.has_value ? op(own.value, folded) : folded;
      own.has_value = true;
    });
    own.busy = greater(own.busy, lesser(greater(quotient<N>(count), count & (N - 1)), threads));
  }

  /// Calls `store(first, results)` for tiles that start where the output, of this `skew`, is
  /// aligned: to a word, or to a sector if there are threads enough for the items before that.
  template <int N, class Node, class F, class Store>
  __device__ __forceinline__ void write(const Node& node, const F& f, int skew, Store store) const {
    const int period = WarpAgrees && threads > min_warp_lanes ? sector_bytes : N;
    for_each_tile<N>(node, lesser(-skew & (period - 1), count),
                     [&](int first, const auto& items)
                         GAIT_DETAIL_INLINE_LAMBDA { store(first, row_pass::apply(f, items)); });
  }

  /// The same, straight to memory.
  template <int N, class Node, class F, class Sink>
  __device__ __forceinline__ void write(const Node& node, const F& f, const Sink& sink) const {
    write<N>(node, f, detail::skew_of(sink),
             [&](int first, const auto& results) GAIT_DETAIL_INLINE_LAMBDA {
               detail::write_tile(detail::moved(sink, first), results,
                                  team_of_one<Sink::leaves().skew_aligns>{});
             });
  }

  int count;
  int rank; ///< Of this thread, among the `threads`.
  int threads;
  std::int64_t column; ///< Of the first item.
  bool cycles_follow_rows;

private:
  template <class F, class Item, int N>
  __device__ __forceinline__ static auto apply(const F& f, const array<Item, N>& items) {
    return detail::make_array<decltype(f(items[0])), N>([&](int i) { return f(items[i]); });
  }

  template <int N, class Node, class Visit>
  __device__ __forceinline__ void for_each_tile(const Node& node, int head, Visit visit) const {
    const auto plain = detail::map_leaves(node, without_cycle<WarpAgrees>{column});
    if constexpr (!std::is_same_v<decltype(plain), const Node>) {
      if (!cycles_follow_rows) return deal_out<N>(node, head, visit);
    }
    deal_out<N>(plain, head, visit);
  }

  /// Deals out the tiles after the `head`, and then the items that are left over, as tiles of one.
  template <int N, class Node, class Visit>
  __device__ __forceinline__ void deal_out(const Node& items, int head, Visit visit) const {
    const auto first_tile = detail::moved(items, head);
    const int tiles = quotient<N>(count - head);
    GAIT_DETAIL_NO_UNROLL
    for (int tile = rank; tile < tiles; tile += threads) {
      const bool inner = tile > 0 && tile < tiles - 1;
      visit(head + tile * N, first_tile.slice(tile * N, by_tiles{}).template fetch<N>(inner)());
    }
    if constexpr (N > 1) {
      GAIT_DETAIL_NO_UNROLL
      for (int edge = rank; edge < count - tiles * N; edge += threads) {
        const int i = head > 0 && edge < head ? edge : edge + tiles * N;
        visit(i, detail::moved(items, i).template fetch<1>(false)());
      }
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
