#pragma once

#include "row_pass.hpp"

// Short rows share words, and even bytes. So a block holds its results in shared memory, leaf by
// leaf, and writes them as one stretch. A leaf that is not memory is written at once.
//
// `held_output<Node>` has:
//
//   item_bytes, bytes_for(capacity)          as `held_input`
//   view(node, room, lead)                   the node to write to, whose item `-lead` starts a word
//   flush(node, room, lead, first, pass)     passes on the items from `first`

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int max_held_lead = 16;

/// Stands in for a `Leaf`. Its tiles must start words.
template <class Leaf, class T>
struct held_leaf {
  __device__ __forceinline__ held_leaf slice(std::int64_t n, step<1> /*by*/) const {
    return {detail::moved(leaf, n), items + static_cast<int>(n)};
  }

  template <class Item, int N, class Store>
  __device__ __forceinline__ void distribute(const array<Item, N>& tile, Store& /*store*/) const {
    if constexpr (std::is_convertible_v<const Item&, T>) {
      put(detail::make_array<T, N>([&](int i) -> const Item& { return tile[i]; }));
    } else { // Such an assignment may keep part of what was there.
      array<T, N> assigned = leaf.template fetch<N>(false)();
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) detail::assign(assigned[i], tile[i]);
      put(assigned);
    }
  }

  template <int N>
  __device__ __forceinline__ void put(const array<T, N>& tile) const {
    shared_array<T>(items).put_tile(0, tile);
  }

  Leaf leaf;
  T* items;
};

/// What is held for a leaf, or `void`. A larger item fills most of its sectors by itself.
template <class Leaf, bool IsMemory = Leaf::leaves().has_bitwise &&
                                      Leaf::leaves().widest_item <= max_word_bytes>
struct held_item {
  using type = void;
};
template <class Leaf>
struct held_item<Leaf, true> {
  using type = item_of<Leaf>;
};
template <int Bits, class Value, class Byte, class Step>
struct held_item<packed_node<Bits, Value, Byte, Step>, true> {
  using type = Value;
};

template <class Leaf, class T = typename held_item<Leaf>::type>
struct held_output_leaf {
  static constexpr int item_bytes = bytes_of<T>;

  GAIT_HOST_DEVICE static constexpr int bytes_for(int capacity) {
    return in_whole_words((capacity + max_held_lead) * item_bytes);
  }

  __device__ __forceinline__ static held_leaf<Leaf, T> view(const Leaf& leaf, column_room room,
                                                            int lead) {
    return {leaf, reinterpret_cast<T*>(room.bytes) + lead};
  }

  __device__ __forceinline__ static void flush(const Leaf& leaf, column_room room, int lead,
                                               int first, row_pass<true> pass) {
    const Leaf to = detail::moved(leaf, first);
    pass.write<written_items<Leaf>(items_for_whole_words(item_bytes))>(
        detail::held_items<T, true>(room, (lead + first) * item_bytes), identity{}, to);
  }
};

template <class Leaf>
struct held_output_leaf<Leaf, void> {
  static constexpr int item_bytes = 0;

  GAIT_HOST_DEVICE static constexpr int bytes_for(int /*capacity*/) { return 0; }

  __device__ __forceinline__ static Leaf view(const Leaf& leaf, column_room /*room*/,
                                              int /*lead*/) {
    return leaf;
  }

  __device__ static void flush(const Leaf& /*leaf*/, column_room /*room*/, int /*lead*/,
                               int /*first*/, row_pass<true> /*pass*/) {}
};

template <class Node>
struct held_output : held_output_leaf<Node> {};

template <class Base, class F, bool Hides>
struct held_output<mapped_node<Base, F, Hides>> : held_output<Base> {
  using node_type = mapped_node<Base, F, Hides>;

  __device__ __forceinline__ static auto view(const node_type& node, column_room room, int lead) {
    const auto base = held_output<Base>::view(node.base, room, lead);
    return mapped_node<remove_cvref_t<decltype(base)>, F, Hides>{base, node.function};
  }

  __device__ __forceinline__ static void flush(const node_type& node, column_room room, int lead,
                                               int first, row_pass<true> pass) {
    held_output<Base>::flush(node.base, room, lead, first, pass);
  }
};

template <class Row, std::size_t... Nth, class... Columns>
struct held_output<zipped_node<Row, std::index_sequence<Nth...>, Columns...>> {
  using node_type = zipped_node<Row, std::index_sequence<Nth...>, Columns...>;

  static constexpr int item_bytes = (held_output<Columns>::item_bytes + ...);

  /// Of the first so many `columns`.
  GAIT_HOST_DEVICE static constexpr int bytes_for(int capacity, int columns = sizeof...(Columns)) {
    return ((int{Nth} < columns ? held_output<Columns>::bytes_for(capacity) : 0) + ...);
  }

  __device__ __forceinline__ static auto view(const node_type& node, column_room room, int lead) {
    return detail::zipped<Row>(held_output<Columns>::view(detail::leaf_at<Nth>(node.columns).item,
                                                          room.after(bytes_for(room.capacity, Nth)),
                                                          lead)...);
  }

  __device__ __forceinline__ static void flush(const node_type& node, column_room room, int lead,
                                               int first, row_pass<true> pass) {
    (held_output<Columns>::flush(detail::leaf_at<Nth>(node.columns).item,
                                 room.after(bytes_for(room.capacity, Nth)), lead, first, pass),
     ...);
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
