#pragma once

#include "records.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Writes the first `N` items of a node.
template <class Node, class T, int N, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_tile(const Node& node, const array<T, N>& items,
                                                    Team team) {
  if constexpr (N > 1 && records_of<Node>::are_possible()) {
    if (records_of<Node>::are_found_in(node) && records_of<Node>::write(node, items, team)) return;
  }
  auto store = [&](const auto& leaf, const auto& share) { leaf.store(share, team); };
  node.distribute(items, store);
}

/// By how many items, fewer than `N`, the first item of a layout is past a place where `N` of them
/// are aligned.
template <int N, class Layout>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int layout_skew(const Layout& layout) {
  constexpr std::int64_t spacing = decltype(layout.spacing)::fixed;
  constexpr unsigned size = sizeof(typename Layout::item);
  constexpr unsigned word_bytes = word_bytes_for(N, size, size);
  constexpr unsigned unit = largest_unit(size, word_bytes);

  // A descending tile ends where its first item does.
  const auto address = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(layout.first()));
  const unsigned past = (spacing < 0 ? 0 - (address + size) : address) % word_bytes / unit;

  // Each item takes away `odd` units, and modulo 16 an odd number's cube is its inverse.
  constexpr unsigned odd = size / unit % max_word_bytes;
  return static_cast<int>(past * (odd * odd * odd) % (word_bytes / unit));
}

/// The skew of the column that gains most from being aligned. It is a hint, and touches no memory.
template <int N, class Node>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int skew_of(const Node& node) {
  int skew = 0;
  if constexpr (N > 1 && records_of<Node>::are_possible()) {
    skew = detail::layout_skew<N>(detail::consecutive(records_of<Node>::first_of(node)).layout);
  } else if constexpr (N > 1) {
    constexpr int widest_item = Node::leaves().widest_item;
    bool found = false;
    auto first_widest = [&](const auto& layout) {
      if (found || sizeof(*layout.first()) != widest_item) return;
      skew = detail::layout_skew<N>(layout);
      found = true;
    };
    node.visit_memory(first_widest);
  }
  return skew;
}

/// The skew of the tile `n` items further on, for a multiple `n` of `N`. Only rows change it.
template <int N, class Node>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int skew_at(const Node& node, std::int64_t n) {
  return detail::skew_of<N>(Node::leaves().has_rows ? detail::moved(node, n) : node);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
