#pragma once

#include "../../detail/construct.hpp"
#include "lower_shaped.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Reads `N` items of a node, of which only the first `valid > 0` are wanted, with no load under a
/// condition. The others repeat a wanted one, so they can be loaded, and followed as indices, like
/// the rest. A user's code still runs only once for each wanted item.
template <int N>
struct partial_read {
  /// The first `valid` items, and then copies of `fill`.
  template <class Node, class T>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> operator()(const Node& node,
                                                             const T& fill) const {
    const auto items = fetch(node, places_by([&](int i) { return lesser(i, valid - 1); }))();
    return padded<0>(fill, [&](int i) { return items[i]; });
  }

  int valid;

private:
  using places = array<std::int64_t, N>;

  template <class Node>
  using item_of =
      remove_cvref_t<decltype(detail::declval<const Node&>().template fetch<1>(false)()[0])>;

  /// Only the items of such nodes can be repeated at no cost.
  template <class... Nodes>
  using require_bitwise = require<(is_bitwise<item_of<Nodes>> && ...)>;

  template <class Place>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static places places_by(Place place) {
    return detail::make_array<std::int64_t, N>(
        [&](int i) { return static_cast<std::int64_t>(place(i)); });
  }

  /// `make(i)` for the wanted items from `First` on, and elsewhere `other`.
  template <int First, class T, class Make>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> padded(const T& other, Make make) const {
    // Clang would turn a choice between two items into one between their addresses.
    auto items = detail::make_array<T, N>([&](int) { return other; });
    GAIT_DETAIL_UNROLL
    for (int i = First; i < N; ++i) {
      if (i < valid) detail::construct_at(items.data() + i, make(i));
    }
    return items;
  }

  template <class Make>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto once_each(Make make) const {
    return padded<1>(make(0), make);
  }

  // Each of these starts on a node's items `at` some places, as the node's own fetch would.

  template <class Node>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(const Node& node, const places& at) const {
    const auto start = [&](int i) { return detail::moved(node, at[i]).template fetch<1>(false); };
    if constexpr (Node::leaves().fetch_runs_code) {
      return ready<item_of<Node>, N>{once_each([&](int i) { return start(i)()[0]; })};
    } else {
      auto pending = detail::make_array<decltype(start(0)), N>(start);
      keep_loads_above();
      return [*this, pending]() GAIT_DETAIL_INLINE_LAMBDA mutable {
        return once_each([&](int i) { return pending[i]()[0]; });
      };
    }
  }

  template <class Base, class F, bool Hides, require_bitwise<Base> = 0>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(const mapped_node<Base, F, Hides>& node,
                                                 const places& at) const {
    return [*this, f = node.function, pending = fetch(node.base, at)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 const auto items = pending();
                 return once_each([&](int i) { return f(items[i]); });
               };
  }

  template <class Row, std::size_t... Nth, class... Columns, require_bitwise<Columns...> = 0>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto
  fetch(const zipped_node<Row, std::index_sequence<Nth...>, Columns...>& node,
        const places& at) const {
    return node.template join<N>(fetch(detail::leaf_at<Nth>(node.columns).item, at)...);
  }

  template <class Values, class Beneath, class Indices, require_bitwise<Indices> = 0>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(const indexed_node<Values, Beneath, Indices>& node,
                                                 const places& at) const {
    return [*this, values = node.values, pending = fetch(node.indices, at)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 const auto indices = pending();
                 return fetch(detail::lower<use::reading>(values),
                              places_by([&](int i) { return indices[i]; }))();
               };
  }

  template <class Base, class Shape, class Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto
  fetch(const shaped_node<use::reading, Base, Shape, Step>& node, const places& at) const {
    return fetch(node.base, offsets(node.walk, at));
  }

  template <class Base, class Shape, class Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(const repeated_node<Base, Shape, Step>& node,
                                                 const places& at) const {
    return fetch(node.base, offsets(node.walk, at));
  }

  template <class Walk>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE places offsets(const Walk& walk, const places& at) const {
    return places_by([&](int i) { return walk.offset(at[i]); });
  }

  template <class Rows, std::int64_t Width, class Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE places
  offsets(const shape_walk<row_gather_shape<Rows, Width>, Step>& walk, const places& at) const {
    const auto& shape = walk.shape;
    const places picks = places_by([&](int i) { return shape.length.quotient(walk.at(at[i])); });
    const auto rows = fetch(detail::lower<use::reading>(shape.rows()), picks)();
    return places_by([&](int i) {
      return static_cast<std::int64_t>(rows[i]) * shape.width() + shape.column(walk.at(at[i]));
    });
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
