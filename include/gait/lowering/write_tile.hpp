#pragma once

#include "records.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Items a tile, up to `most`: neighbouring threads then write neighbouring words, or else
/// neighbouring items.
template <class Sink>
GAIT_HOST_DEVICE constexpr int items_to_store(int most) {
  constexpr profile sink = Sink::leaves();
  const int written = sink.wide_stores                   ? sink.tile_items
                      : records_of<Sink>::are_possible() ? records_of<Sink>::tile_items
                                                         : 1;
  return lesser(written, most);
}

template <class Team>
struct store_columns {
  template <class Leaf, class Column>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Leaf& leaf,
                                                      const Column& column) const {
    leaf.store(column, team);
  }

  Team team;
};

/// Writes the first `N` items of a node.
template <class Node, class T, int N, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_tile(const Node& node, const array<T, N>& items,
                                                    Team team) {
  if constexpr (N > 1 && records_of<Node>::are_possible()) {
    if (records_of<Node>::are_found_in(node) && records_of<Node>::write(node, items, team)) return;
  }
  store_columns<Team> store{team};
  node.distribute(items, store);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
