#pragma once

#include "../detail/parts.hpp"
#include "../iterator/detail/category.hpp"
#include "memory_node.hpp"

// Every iterator is lowered to a tree of these nodes and `memory_node`, either for reading or for
// writing. Strides and reversals leave no node: they sink into the leaves. A node has:
//
//   leaves()                 its profile
//   slice(n, step)           the node whose item i is this one's item n + i * step
//   visit_memory(visit)      calls visit(layout) for each memory leaf
//   has_items(asked)         whether each tensor under it has the items in that range
//   is_one_run(count)        whether so many inner items may be read from its slice `within_row`
//   fetch<N>(inner)          starts reading the first N items, and returns a function, to be called
//                            once, that gives them. Keeping the two apart puts the loads of several
//                            columns and tiles in flight together. `inner` promises that a further
//                            tile on each side belongs to the range.
//   fetch_partly(tile)       the same, for a `partial_tile`
//   distribute(tile, store)  works out each leaf's column of a tile, and calls store(leaf, column)
//                            for the memory leaves

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

enum class use { reading, writing };

template <class Node, class Step>
using sliced_t = decltype(detail::declval<const Node&>().slice(0, Step{}));

/// Values that follow from the index, or a place to discard them: no memory.
template <class It, class Step = step<1>>
struct computed_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() { return {}; }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE computed_node<It, product_t<Step, By>> slice(std::int64_t n, By by) const {
    return {detail::advanced(first, n * stride.value()), stride * by};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  GAIT_HOST_DEVICE static bool has_items(offset_range /*asked*/) { return true; }
  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool /*inner*/) const {
    return [*this]() GAIT_DETAIL_INLINE_LAMBDA {
      return detail::make_array<value_t<It>, N>(
          [&](int i) -> value_t<It> { return *detail::advanced(first, i * stride.value()); });
    };
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return tile.fetch_each(*this);
  }

  template <class T, int N, class Store>
  GAIT_HOST_DEVICE void distribute(const array<T, N>& /*items*/, Store& /*store*/) const {}

  It first;
  Step stride;
};

/// What lies beneath an iterator whose addresses gait cannot know. `Picks` is the node, if any,
/// whose items choose them.
template <int ItemBytes, class... Picks>
struct unknown_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() { return unknown_memory(ItemBytes); }

  template <class Step>
  GAIT_HOST_DEVICE unknown_node slice(std::int64_t /*n*/, Step /*by*/) const {
    return {};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  GAIT_HOST_DEVICE static bool has_items(offset_range /*asked*/) { return true; }
};

template <int ItemBytes, class Picks>
struct unknown_node<ItemBytes, Picks> : unknown_node<ItemBytes> {
  GAIT_DETAIL_HOST_CLEANUP
  template <class Step>
  GAIT_HOST_DEVICE unknown_node<ItemBytes, sliced_t<Picks, Step>> slice(std::int64_t n,
                                                                        Step by) const {
    return {{}, picks.slice(n, by)};
  }

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const { return picks.has_items(asked); }

  Picks picks;
};

/// Items that only the iterator itself can reach, one by one. `Beneath` is never read or written:
/// it says what memory they come from, and `Hides` whether there is more.
template <class It, class Beneath, bool Hides, class Step = step<1>>
struct opaque_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    return hiding(Hides, by_item(Beneath::leaves()));
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE opaque_node<It, sliced_t<Beneath, By>, Hides, product_t<Step, By>>
  slice(std::int64_t n, By by) const {
    return {at(n), beneath.slice(n, by), stride * by};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    beneath.visit_memory(visit);
  }

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const { return beneath.has_items(asked); }
  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool /*inner*/) const {
    return ready<value_t<It>, N>{
        detail::make_array<value_t<It>, N>([&](int i) -> value_t<It> { return *at(i); })};
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return tile.fetch_each(*this);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items, Store&) const {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::assign(*at(i), items[i]);
  }

  GAIT_HOST_DEVICE It at(std::int64_t i) const {
    return detail::advanced(first, i * stride.value());
  }

  It first;
  Beneath beneath;
  Step stride;
};

/// A functor over copies of items: after they are read from `Base`, or before they are written to
/// it. `Hides` says that the functor reaches memory of its own.
template <class Base, class F, bool Hides = false>
struct mapped_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile mapped = hiding(Hides, Base::leaves());
    mapped.runs_code = true;
    return mapped;
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class Step>
  GAIT_HOST_DEVICE mapped_node<sliced_t<Base, Step>, F, Hides> slice(std::int64_t n,
                                                                     Step by) const {
    return {base.slice(n, by), function};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    base.visit_memory(visit);
  }

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const { return base.has_items(asked); }
  GAIT_HOST_DEVICE bool is_one_run(int count) const { return base.is_one_run(count); }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool inner) const {
    return [f = function, pending = base.template fetch<N>(inner)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable { return mapped_node::apply(f, pending()); };
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    if constexpr (is_bitwise<item_of<Base>>) { // Only such items can be repeated at no cost.
      return [tile, f = function, pending = base.fetch_partly(tile)]()
                 GAIT_DETAIL_INLINE_LAMBDA mutable {
                   const auto items = pending();
                   return tile.once_each([&](int i) { return f(items[i]); });
                 };
    } else {
      return tile.fetch_each(*this);
    }
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& store) const {
    base.distribute(mapped_node::apply(function, items), store);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto apply(const F& f, const array<T, N>& items) {
    return detail::make_array<decltype(f(items[0])), N>([&](int i) { return f(items[i]); });
  }

  Base base;
  F function;
};

/// `Values` read one by one, at the items of `Indices`. `Beneath` is what they are lowered to.
template <class Values, class Beneath, class Indices>
struct indexed_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    constexpr profile values = Beneath::leaves();
    profile gathered = values.traffic == 0 ? hiding(values.hides_memory, profile{})
                                           : unknown_memory(values.widest_item);
    gathered.runs_code = true;
    gathered.fetch_runs_code = false;
    gathered.may_read_late = values.may_read_late;
    return Indices::leaves() + gathered;
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE indexed_node<Values, Beneath, sliced_t<Indices, Step>>
  slice(std::int64_t n, Step by) const {
    return {values, indices.slice(n, by)};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    indices.visit_memory(visit);
  }

  /// Only the device knows which of the values are picked.
  GAIT_HOST_DEVICE bool has_items(offset_range asked) const { return indices.has_items(asked); }
  GAIT_HOST_DEVICE bool is_one_run(int count) const { return indices.is_one_run(count); }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool inner) const {
    return [table = values, pending = indices.template fetch<N>(inner)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 const auto index = pending();
                 return detail::make_array<value_t<Values>, N>([&](int i) -> value_t<Values> {
                   return *detail::advanced(table, static_cast<std::int64_t>(index[i]));
                 });
               };
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return [tile, table = values, pending = indices.fetch_partly(tile)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 const auto index = pending();
                 return lowering<Values>::template lower<use::reading>(table).fetch_partly(
                     tile.at([&](int i) { return index[i]; }))();
               };
  }

  Values values;
  Indices indices;
};

/// Columns side by side, each with its own alignment. A `Row` is made of one item of each.
template <class Row, class Places, class... Columns>
struct zipped_node;

template <class Row, std::size_t... Nth, class... Columns>
struct zipped_node<Row, std::index_sequence<Nth...>, Columns...> {
  GAIT_HOST_DEVICE static constexpr profile leaves() { return (Columns::leaves() + ...); }

  GAIT_DETAIL_HOST_CLEANUP
  template <class Step>
  GAIT_HOST_DEVICE zipped_node<Row, std::index_sequence<Nth...>, sliced_t<Columns, Step>...>
  slice(std::int64_t n, Step by) const {
    return {{{detail::leaf_at<Nth>(columns).item.slice(n, by)}...}};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    (detail::leaf_at<Nth>(columns).item.visit_memory(visit), ...);
  }

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const {
    return (detail::leaf_at<Nth>(columns).item.has_items(asked) && ...);
  }

  GAIT_HOST_DEVICE bool is_one_run(int count) const {
    return (detail::leaf_at<Nth>(columns).item.is_one_run(count) && ...);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool inner) const {
    return zipped_node::join<N>(detail::leaf_at<Nth>(columns).item.template fetch<N>(inner)...);
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    if constexpr ((is_bitwise<item_of<Columns>> && ...)) {
      return zipped_node::join<N>(detail::leaf_at<Nth>(columns).item.fetch_partly(tile)...);
    } else {
      return tile.fetch_each(*this);
    }
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& rows, Store& store) const {
    if constexpr (arity<T> == sizeof...(Columns)) {
      (detail::leaf_at<Nth>(columns).item.distribute(zipped_node::column_of<Nth>(rows), store),
       ...);
    } else {
      distribute(detail::make_array<Row, N>([&](int i) -> Row { return rows[i]; }), store);
    }
  }

  /// One fetch, from one of each column.
  template <int N, class... Pending>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto join(Pending&&... pending) {
    return [pending...]()
               GAIT_DETAIL_INLINE_LAMBDA mutable { return zipped_node::rows_of<N>(pending()...); };
  }

  tuple_leaves<std::index_sequence<Nth...>, Columns...> columns;

private:
  template <int N, class... Tiles>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto rows_of(Tiles&&... tiles) {
    return detail::make_array<Row, N>([&](int i) { return Row(std::move(tiles[i])...); });
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <std::size_t Column, class T, int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto column_of(const array<T, N>& rows) {
    using item = remove_cvref_t<get_t<Column, const T&>>;
    return detail::make_array<item, N>([&](int i) { return gait::get<Column>(rows[i]); });
  }
};

GAIT_DETAIL_HOST_CLEANUP
template <class Row, class... Columns>
GAIT_HOST_DEVICE auto zipped(const Columns&... columns) {
  using node = zipped_node<Row, std::make_index_sequence<sizeof...(Columns)>, Columns...>;
  return node{{{columns}...}};
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
