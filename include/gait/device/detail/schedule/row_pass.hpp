#pragma once

#include "row_cycles.hpp"
#include "thread_fold.hpp"

// One pass over a row, or over a part of one, by the threads that share it.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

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
    const int period = N > 1 && WarpAgrees && threads > min_warp_lanes ? sector_bytes : N;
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
