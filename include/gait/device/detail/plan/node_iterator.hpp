#pragma once

#include "../../../detail/linkage.hpp"
#include "../../../tile/load.hpp"
#include "../../../tile/store.hpp"

// The way back from a tree of nodes to an iterator, for a tree that a plan has simplified.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Node>
struct node_writer {
  template <class T>
  GAIT_HOST_DEVICE void
  operator=(const T& item) const { // NOLINT(misc-unconventional-assign-operator)
    detail::write_tile(node, array<T, 1>{{item}}, alone{});
  }

  Node node;
};

template <use Use, class Node, class Value>
class node_iterator
    : public iterator_facade<node_iterator<Use, Node, Value>, Value,
                             std::conditional_t<Use == use::reading, Value, node_writer<Node>>> {
public:
  GAIT_HOST_DEVICE explicit node_iterator(const Node& node) : node_(node) {}

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE Node node() const { return detail::moved(node_, index_); }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE typename node_iterator::reference dereference() const {
    if constexpr (Use == use::reading) {
      return node().template fetch<1>(false)()[0];
    } else {
      return {node()};
    }
  }

  GAIT_HOST_DEVICE void advance(std::int64_t n) { index_ += n; }

  GAIT_HOST_DEVICE std::int64_t distance_to(const node_iterator& other) const {
    return other.index_ - index_;
  }

  Node node_;
  std::int64_t index_ = 0;
};

template <use Use, class Node, class Value>
struct lowering<node_iterator<Use, Node, Value>> {
  template <use>
  GAIT_HOST_DEVICE static Node lower(const node_iterator<Use, Node, Value>& it) {
    return it.node();
  }
};

template <use Use, class Value, class Node>
node_iterator<Use, Node, Value> iterator_over(const Node& node) {
  return node_iterator<Use, Node, Value>(node);
}

/// Consecutive items are a pointer again, and share its kernels.
template <use Use, class Value, class T, require<std::is_same_v<std::remove_cv_t<T>, Value>> = 0>
T* iterator_over(const array_leaf<T>& node) {
  return node.layout.start;
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
