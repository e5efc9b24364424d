#pragma once

#include "records.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Team>
struct store_shares {
  template <class Leaf, class Share>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Leaf& leaf, const Share& share) const {
    leaf.store(share, team);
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
  store_shares<Team> store{team};
  node.distribute(items, store);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
