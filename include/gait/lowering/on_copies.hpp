#pragma once

#include "lower_adaptors.hpp"

// A transform of large items is lowered to an opaque node, so that its functor reads only the
// fields that it wants. Whoever has moved the whole items anyway can put it back over its base.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Node, class = void>
struct on_copies {
  GAIT_HOST_DEVICE static Node of(const Node& node) { return node; }
};

template <class Node>
using on_copies_t = decltype(on_copies<Node>::of(detail::declval<const Node&>()));

template <class It, class F, class Value, class Beneath>
struct on_copies<opaque_node<transform_iterator<It, F, Value>, Beneath, false>,
                 std::enable_if_t<is_bitwise<value_t<It>> && is_callable<F, const value_t<It>&>>> {
  using iterator = transform_iterator<It, F, Value>;

  GAIT_HOST_DEVICE static auto of(const opaque_node<iterator, Beneath, false>& node) {
    return mapped_node<on_copies_t<Beneath>, typename lowering<iterator>::call>{
        on_copies<Beneath>::of(node.beneath), {node.first}};
  }
};

template <class Base, class F, bool Hides>
struct on_copies<mapped_node<Base, F, Hides>> {
  GAIT_HOST_DEVICE static auto of(const mapped_node<Base, F, Hides>& node) {
    return mapped_node<on_copies_t<Base>, F, Hides>{on_copies<Base>::of(node.base), node.function};
  }
};

template <class Row, std::size_t... Nth, class... Columns>
struct on_copies<zipped_node<Row, std::index_sequence<Nth...>, Columns...>> {
  GAIT_HOST_DEVICE static auto
  of(const zipped_node<Row, std::index_sequence<Nth...>, Columns...>& node) {
    return detail::zipped<Row>(on_copies<Columns>::of(detail::leaf_at<Nth>(node.columns).item)...);
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
