#pragma once

#include "../../../backend/memory.hpp"
#include "../../../iterator/cycle_iterator.hpp"
#include "../policy/common.hpp"
#include "array_node.hpp"

// A block reads a stretch of its input once, and holds it in shared memory for any number of
// passes. Each column of a zip is held by itself, after its functors. Those that are cheaper to
// read again stay where they are: cycles, repeats and counts.
//
// `held_input<Node>` has:
//
//   item_bytes, tile_items         the shared memory for one index, and a good size for a tile
//   bytes_for(capacity)            that for a stretch of so many items
//   fill(node, room, count)        the block starts to copy the first items of `node`
//   view<Agree>(node, room)        the node that reads them, after `await_held_input()`

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Shared memory in which each column has space for `capacity` items.
struct column_room {
  __device__ __forceinline__ column_room after(int skipped) const {
    return {bytes + skipped, capacity};
  }

  unsigned char* bytes;
  int capacity;
};

GAIT_HOST_DEVICE constexpr int in_whole_words(int bytes) {
  return (bytes + max_word_bytes - 1) & -max_word_bytes;
}

/// The items in shared memory from a `byte` of the `room` on.
template <class T, bool WarpAgrees>
__device__ __forceinline__ array_node<T, WarpAgrees, true> held_items(column_room room, int byte) {
  return {reinterpret_cast<const T*>(room.bytes + byte), static_cast<unsigned>(byte)};
}

template <class Node>
inline constexpr bool is_cycle = false;
template <class Base, std::int64_t Length>
inline constexpr bool is_cycle<shaped_node<use::reading, Base, cycle_shape<Length>>> = true;

template <class Node>
inline constexpr bool is_cheap_to_read = is_cycle<Node>;
template <class It, class Step>
inline constexpr bool is_cheap_to_read<computed_node<It, Step>> = true;
template <class Base, class Shape, class Step>
inline constexpr bool is_cheap_to_read<repeated_node<Base, Shape, Step>> = true;

template <class Node, class T = item_of<Node>>
inline constexpr bool is_held = !is_cheap_to_read<Node> && is_bitwise<T> && fits_shared_memory<T> &&
                                alignof(T) <= max_word_bytes;

/// Whether its words can be copied as they are.
template <class Node>
inline constexpr bool is_plain_array = false;
template <class T>
inline constexpr bool is_plain_array<array_leaf<T>> =
    !std::is_volatile_v<T> && sizeof(T) == alignof(T);

template <class Node, bool IsHeld = is_held<Node>>
struct held_column {
  static constexpr int item_bytes = 0;
  static constexpr int tile_items = Node::leaves().tile_items;

  GAIT_HOST_DEVICE static constexpr int bytes_for(int /*capacity*/) { return 0; }
  __device__ static void fill(const Node& /*node*/, column_room /*room*/, int /*count*/) {}

  template <bool /*WarpAgrees*/>
  __device__ __forceinline__ static Node view(const Node& node, column_room /*room*/) {
    return node;
  }
};

/// It starts as far into a word as its memory does, so the loads that fill it are aligned.
template <class Node>
struct held_column<Node, true> {
  using item = item_of<Node>;
  static constexpr int item_bytes = bytes_of<item>;

  /// A functor may take a register for each field of a struct. Four of any fill whole cells.
  static constexpr int most_items = greater(items_within(16, registers_of<item>), 4);
  static constexpr int tile_items = lesser(items_for_whole_words(item_bytes), most_items);

  GAIT_HOST_DEVICE static constexpr int bytes_for(int capacity) {
    return in_whole_words((capacity + loaded_items) * item_bytes);
  }

  __device__ __forceinline__ static void fill(const Node& node, column_room room, int count) {
    constexpr int N = loaded_items;
    const auto rank = static_cast<int>(threadIdx.x);
    const auto threads = static_cast<int>(blockDim.x);
    const int lead = lead_of(node);
    const shared_array<item> held(room.bytes + lead * item_bytes);

    // Only a plain array is sure that its words hold nothing but its tiles.
    constexpr int margin = is_plain_array<Node> ? 0 : N;
    const int head = lesser((-lead & (N - 1)) + margin, count);
    const int tiles = quotient<N>(greater(count - head - margin, 0));
    const int edges = count - tiles * N;
    const int edge = rank < head ? rank : rank + tiles * N;
    const Node first_tile = detail::moved(node, head);
    const shared_array<item> held_tiles(held.items + head);

    if constexpr (is_plain_array<Node>) {
      backend::word_copies copies{reinterpret_cast<unsigned char*>(held_tiles.items),
                                  reinterpret_cast<const unsigned char*>(first_tile.layout.start)};
      GAIT_DETAIL_NO_UNROLL
      for (unsigned byte = threadIdx.x * max_word_bytes;
           byte < static_cast<unsigned>(tiles * max_word_bytes);
           byte += blockDim.x * max_word_bytes)
        copies.start(static_cast<int>(byte), byte);
      copies.finish();
      if (rank < edges) held.put(edge, node.layout.start[edge]);
    } else {
      constexpr int at_once = tiles_in_flight(Node::leaves(), N, 32, 4);
      auto edge_item = detail::moved(node, rank < edges ? edge : 0).template fetch<1>(false);
      GAIT_DETAIL_NO_UNROLL
      for (int tile = rank; tile < tiles; tile += at_once * threads) {
        auto pending = detail::fetch_tiles<at_once, N>(first_tile, tile, threads, tiles - 1);
        GAIT_DETAIL_UNROLL
        for (int k = 0; k < at_once; ++k) {
          if (tile + k * threads < tiles) held_tiles.put_tile(tile + k * threads, pending[k]());
        }
      }
      if (rank < edges) held.put(edge, edge_item()[0]);
    }
  }

  template <bool WarpAgrees>
  __device__ __forceinline__ static auto view(const Node& node, column_room room) {
    return detail::held_items<item, WarpAgrees>(room, lead_of(node) * item_bytes);
  }

private:
  /// It is at most 16, so a block of 64 has a thread for each item beside the tiles.
  static constexpr int loaded_items = lesser(items_to_load<item>(Node::leaves()), most_items);

  __device__ __forceinline__ static int lead_of(const Node& node) {
    return detail::skew_of(node) & (loaded_items - 1);
  }
};

template <class Node>
struct held_input : held_column<Node> {};

template <class Row, std::size_t... Nth, class... Columns>
struct held_input<zipped_node<Row, std::index_sequence<Nth...>, Columns...>> {
  using node_type = zipped_node<Row, std::index_sequence<Nth...>, Columns...>;

  static constexpr int item_bytes = (held_input<Columns>::item_bytes + ...);
  static constexpr int tile_items = largest_unit((held_input<Columns>::tile_items | ...));

  /// Of the first so many `columns`.
  GAIT_HOST_DEVICE static constexpr int bytes_for(int capacity, int columns = sizeof...(Columns)) {
    return ((int{Nth} < columns ? held_input<Columns>::bytes_for(capacity) : 0) + ...);
  }

  __device__ __forceinline__ static void fill(const node_type& node, column_room room, int count) {
    (held_input<Columns>::fill(detail::leaf_at<Nth>(node.columns).item,
                               room.after(bytes_for(room.capacity, Nth)), count),
     ...);
  }

  template <bool WarpAgrees>
  __device__ __forceinline__ static auto view(const node_type& node, column_room room) {
    return detail::zipped<Row>(held_input<Columns>::template view<WarpAgrees>(
        detail::leaf_at<Nth>(node.columns).item, room.after(bytes_for(room.capacity, Nth)))...);
  }
};

/// Every thread of the block calls it.
__device__ __forceinline__ void await_held_input() {
  backend::await_word_copies();
  __syncthreads();
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
