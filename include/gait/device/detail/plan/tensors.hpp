#pragma once

#include "node_iterator.hpp"

// The tensors in an iterator: the leaves that are a layout over a base.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Leaf>
inline constexpr bool is_tensor = false;
template <use Use, class Base, int Rank>
inline constexpr bool is_tensor<shaped_node<Use, Base, layout_shape<Rank>>> = true;

/// Pitched rows, a cycle and a repeat are matrices too, with as many rows as it takes.
template <class Leaf>
inline constexpr bool is_matrix = false;
template <class Base, int ItemBytes>
inline constexpr bool is_matrix<shaped_node<use::reading, Base, pitched_shape<ItemBytes>>> = true;
template <class Base, std::int64_t Length>
inline constexpr bool is_matrix<shaped_node<use::reading, Base, cycle_shape<Length>>> = true;
template <class Base, class Shape>
inline constexpr bool is_matrix<repeated_node<Base, Shape>> = true;

/// The layout that has `count` items of such a walk, from item `index` of its first row on.
template <class Shape>
layout_shape<2> matrix_under(const shape_walk<Shape, step<1>>& walk, std::int64_t count,
                             std::int64_t& index) {
  const Shape& shape = walk.shape;
  const std::int64_t width = shape.length.value();
  index = walk.index - shape.length.quotient(walk.index) * width;
  const std::int64_t rows = count / width + 2;
  const std::int64_t stride = width > 1 ? shape.offset(1) - shape.offset(0) : 0;
  return {{{rows, width}}, {{shape.offset(width) - shape.offset(0), stride}}};
}

/// What a leaf's offsets are in, if a plan follows it.
template <class Leaf>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE const auto& base_of(const Leaf& leaf) {
  if constexpr (is_tensor<Leaf> || is_matrix<Leaf>) {
    return leaf.base;
  } else {
    return leaf;
  }
}

template <class Node>
inline constexpr int tensor_count = int{is_tensor<Node>};
template <class Base, class F, bool Hides>
inline constexpr int tensor_count<mapped_node<Base, F, Hides>> = tensor_count<Base>;
template <class Row, class Places, class... Columns>
inline constexpr int tensor_count<zipped_node<Row, Places, Columns...>> =
    (tensor_count<Columns> + ...);

/// Whether a plan can gain anything: whether some tensor is in memory.
template <class Node>
inline constexpr bool has_tensors = tensor_count<Node> > 0 && Node::leaves().traffic > 0;

/// Calls `visit(shape, index, number)` for each tensor among the leaves.
template <class Node, class Visit>
void visit_tensors(const Node& node, Visit visit) {
  detail::map_leaves(node, [&](const auto& leaf, [[maybe_unused]] int number) {
    if constexpr (is_tensor<remove_cvref_t<decltype(leaf)>>)
      visit(leaf.walk.shape, leaf.walk.index, number);
    return leaf;
  });
}

/// Whether each tensor's items are neighbours, in their order.
template <use Use, class It>
bool is_dense(const It& it) {
  bool dense = true;
  detail::visit_tensors(detail::lower<Use>(it), [&](const auto& shape, std::int64_t, int) {
    dense = dense && shape.size() == shape.width() && (shape.stride() == 1 || shape.size() == 1);
  });
  return dense;
}

/// `it` without the layouts of its tensors. Each leaf starts at `origin(leaf, number)`.
template <use Use, class It, class Origin>
auto without_layouts(const It& it, Origin origin) {
  if constexpr (tensor_count<lowered_t<Use, It>> > 0) {
    return detail::iterator_over<Use, value_t<It>>(
        detail::map_leaves(detail::lower<Use>(it), [&](const auto& leaf, int number) {
          if constexpr (is_tensor<remove_cvref_t<decltype(leaf)>>) {
            return detail::moved(leaf.base, origin(leaf, number));
          } else {
            return detail::moved(leaf, origin(leaf, number));
          }
        }));
  } else {
    return it;
  }
}

/// An iterator that `is_dense`, without its layouts.
template <use Use, class It>
auto flattened(const It& it) {
  return detail::without_layouts<Use>(it, [](const auto& leaf, int) -> std::int64_t {
    if constexpr (is_tensor<remove_cvref_t<decltype(leaf)>>) {
      return leaf.walk.index;
    } else {
      return 0;
    }
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
