#pragma once

#include "../detail/construct.hpp"
#include "../iterator/detail/shaped.hpp"
#include "layout.hpp"
#include "profile.hpp"

// What the nodes share to read their items one by one.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A fetch that has nothing left to do.
template <class T, int N>
struct ready {
  array<T, N> items;
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> operator()() { return std::move(items); }
};

template <class Node>
using item_of =
    remove_cvref_t<decltype(detail::declval<const Node&>().template fetch<1>(false)()[0])>;

/// The node that starts `n` items further on.
template <class Node>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE Node moved(const Node& node, std::int64_t n) {
  return node.slice(n, step<1>{});
}

/// `N` items at any `places`, of which only the first `valid > 0` are wanted. The others repeat a
/// wanted one, so they can be loaded, and followed as indices, with no load under a condition. A
/// user's code still runs only once for each wanted item.
template <int N>
struct partial_tile {
  /// The same items of another node, in which number `i` is at `place(i)`.
  template <class Place>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE partial_tile at(Place place) const {
    return {detail::make_array<std::int64_t, N>(
                [&](int i) { return static_cast<std::int64_t>(place(i)); }),
            valid};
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

  /// Starts on the items of a node, each by a fetch of its own.
  template <class Node>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_each(const Node& node) const {
    const auto start = [&](int i) {
      return detail::moved(node, places[i]).template fetch<1>(false);
    };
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

  array<std::int64_t, N> places;
  int valid;
};

/// The first `valid > 0` items of a node, and then copies of `fill`.
template <int N, class Node, class T>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> read_first_items(const Node& node, int valid,
                                                                 const T& fill) {
  const partial_tile<N> tile{detail::make_array<std::int64_t, N>(
                                 [&](int i) -> std::int64_t { return lesser(i, valid - 1); }),
                             valid};
  const auto items = node.fetch_partly(tile)();
  return tile.template padded<0>(fill, [&](int i) { return items[i]; });
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
