#pragma once

#include "nodes.hpp"

// The leaves of a tree are what is under its functors and zips. They are numbered from the left.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Node>
inline constexpr int leaf_count = 1;
template <class Base, class F, bool Hides>
inline constexpr int leaf_count<mapped_node<Base, F, Hides>> = leaf_count<Base>;
template <class Row, class Places, class... Columns>
inline constexpr int leaf_count<zipped_node<Row, Places, Columns...>> = (leaf_count<Columns> + ...);

template <int First>
struct leaves_from {
  GAIT_DETAIL_MAY_CALL_THE_HOST
  template <class Leaf, class Replace>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto map(const Leaf& leaf, const Replace& replace) {
    return replace(leaf, std::integral_constant<int, First>{});
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class Base, class F, bool Hides, class Replace>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto map(const mapped_node<Base, F, Hides>& node,
                                                      const Replace& replace) {
    return mapped_node<decltype(map(node.base, replace)), F, Hides>{map(node.base, replace),
                                                                    node.function};
  }

  template <int Column, class... Columns>
  GAIT_HOST_DEVICE static constexpr int first_of() {
    int first = First;
    int column = 0;
    ((first += column++ < Column ? leaf_count<Columns> : 0), ...);
    return first;
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class Row, std::size_t... Nth, class... Columns, class Replace>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto
  map(const zipped_node<Row, std::index_sequence<Nth...>, Columns...>& node,
      const Replace& replace) {
    return detail::zipped<Row>(leaves_from<first_of<int{Nth}, Columns...>()>::map(
        detail::leaf_at<Nth>(node.columns).item, replace)...);
  }
};

/// The same tree, with `replace(leaf, number)` for each leaf. The number is a constant.
GAIT_DETAIL_HOST_CLEANUP
template <class Node, class Replace>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto map_leaves(const Node& node, const Replace& replace) {
  return leaves_from<0>::map(node, replace);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
