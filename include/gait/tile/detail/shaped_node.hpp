#pragma once

#include "gathered_word.hpp"
#include "lowering.hpp"
#include "write_tile.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Node>
inline constexpr bool is_ascending_memory = false;
template <class T, std::int64_t Spacing, class Accessor>
inline constexpr bool is_ascending_memory<memory_node<linear_layout<T, step<Spacing>>, Accessor>> =
    Spacing > 0;

/// Whether a node is a leaf that runs no code of a user's.
template <class Node>
inline constexpr bool is_plain_leaf =
    is_instance<memory_node, Node> || is_instance<computed_node, Node> ||
    is_instance<long_counter_node, Node>;

/// What `visit_memory` sees of a walk over a `linear_layout`.
template <class Base, class Shape, class Step, bool HasRows>
struct shaped_layout {
  using item = typename Base::item;
  static constexpr bool has_rows = HasRows;

  /// Where only the device can tell, an address that is aligned alike if the rows are.
  GAIT_HOST_DEVICE item* first() const {
    if constexpr (Shape::is_known) {
      return base.address(walk.offset(0));
    } else {
      return base.address(walk.shape.column(walk.index));
    }
  }

  /// Those of the whole shape. One that is not known counts as hidden memory instead.
  GAIT_HOST_DEVICE address_bounds<item> bounds(std::int64_t /*count*/) const {
    offset_range reach{};
    if constexpr (Shape::is_known) reach = walk.shape.reach();
    return {base.address(reach.lowest), base.address(reach.highest)};
  }

  const Base& base;
  const shape_walk<Shape, Step>& walk;
  decltype(Base::spacing) spacing;
};

/// Starts reading a node's items one by one, each at `next_offset()`.
GAIT_DETAIL_HOST_CLEANUP
template <int N, class Node, class Next>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_singly(const Node& node, Next next_offset) {
  const auto start = [&](int) {
    return detail::moved(node, next_offset()).template fetch<1>(false);
  };
  return [pending = detail::make_array<decltype(start(0)), N>(start)]()
             GAIT_DETAIL_INLINE_LAMBDA mutable {
               using item = remove_cvref_t<decltype(pending[0]()[0])>;
               return detail::make_array<item, N>([&](int i) -> item { return pending[i]()[0]; });
             };
}

/// The items of `Base` that a shape with rows picks. Loads are wide if `Base` is plain memory.
template <use Use, class Base, class Shape, class Step = step<1>>
struct shaped_node {
  static constexpr bool is_plain = is_ascending_memory<Base>;
  static constexpr bool walks_forwards = is_plain && std::is_same_v<Step, step<1>>;
  static constexpr bool has_axes = walks_forwards && is_layout_shape<Shape>;

  /// Tiles that are read go on in the next row. Those that are written had better be cut there.
  static constexpr bool has_rows = walks_forwards && Use == use::writing;

  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile leaf = Base::leaves();
    if constexpr (!Shape::is_known) {
      using rows = lowered_t<use::reading, typename Shape::rows_type>;
      leaf.may_read_late = leaf.may_read_late || rows::leaves().may_read_late;
      leaf.fetch_runs_code = leaf.fetch_runs_code || !is_plain_leaf<rows>;
      leaf.fetch_follows_index = true;
    }
    if (leaf.traffic == 0) return hiding(!Shape::is_known, Shape::is_known ? leaf : by_item(leaf));
    if (!is_plain) leaf = hiding(true, by_item(leaf));
    if (magnitude(Step::fixed) != 1) leaf.wide_loads = leaf.wide_stores = false;
    leaf.has_rows = has_rows;
    leaf.has_axes = has_axes;
    leaf.record.possible = false;
    return hiding(!Shape::is_known, leaf);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto slice(std::int64_t n, By by) const {
    if constexpr (has_rows && std::is_same_v<By, within_row>) {
      return detail::moved(base, walk.offset(n));
    } else if constexpr (has_axes && is_instance<along_axis, By>) {
      return base.slice(walk.offset(n), by.stride);
    } else {
      return shaped_node<Use, Base, Shape, product_t<Step, By>>{base, walk.slice(n, by)};
    }
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory([[maybe_unused]] Visit& visit) const {
    if constexpr (is_plain) {
      visit(shaped_layout<decltype(base.layout), Shape, Step, has_rows>{base.layout, walk, {}});
    }
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool /*inner*/) const {
    if constexpr (is_gathered_word<N>()) {
      return pending_gathered_word<Base, Shape, N>(base, walk);
    } else if constexpr (has_words<N>()) {
      return pending_rows<Base, Shape, Step, N>(base, walk);
    } else {
      return detail::fetch_singly<N>(base, walk.template offsets<N>());
    }
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& /*store*/) const {
    // Neighbouring threads may be in different rows, so each stores alone.
    if (N > 1 && magnitude(walk.stride()) == 1 && walk.template stay_in_row<N>()) {
      const auto first = detail::moved(base, walk.offset(0));
      if (walk.stride() > 0) return detail::write_tile(first, items, alone{});
      return detail::write_tile(first.slice(0, step<-1>{}), items, alone{});
    }
    auto next_offset = walk.template offsets<N>();
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      detail::write_tile(detail::moved(base, next_offset()), array<T, 1>{{items[i]}}, alone{});
    }
  }

  Base base;
  shape_walk<Shape, Step> walk;

private:
  template <int N>
  GAIT_HOST_DEVICE static constexpr bool has_words() {
    if constexpr (is_plain && magnitude(Step::fixed) == 1) {
      return Base::template has_words<N>;
    } else {
      return false;
    }
  }

  template <int N>
  GAIT_HOST_DEVICE static constexpr bool is_gathered_word() {
    if constexpr (has_words<N>() && walks_forwards && !is_layout_shape<Shape>) {
      constexpr int item_bytes = bytes_of<typename Base::item>;
      return N * item_bytes == max_word_bytes && Base::spacing::fixed == item_bytes &&
             decltype(Base::accessor)::moves(4);
    } else {
      return false;
    }
  }
};

/// Each item of `Base` several times. A tile mostly has one or two, and reads just those.
template <class Base, class Shape, class Step = step<1>>
struct repeated_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    constexpr profile each = Base::leaves();
    profile few;
    few.has_bitwise = each.has_bitwise;
    few.fetch_runs_code = each.fetch_runs_code;
    few.fetch_follows_index = each.fetch_follows_index;
    few.may_read_late = each.may_read_late;
    return hiding(each.hides_memory || each.traffic > 0, few);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE repeated_node<Base, Shape, product_t<Step, By>> slice(std::int64_t n,
                                                                         By by) const {
    return {base, walk.slice(n, by)};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool /*inner*/) const {
    const std::int64_t first = walk.offset(0);
    const std::int64_t length = walk.shape.length.value();
    const int alike = walk.by.value() == 1 ? valid_items((first + 1) * length - walk.index, N) : 0;
    return [*this, first, alike, pending = detail::moved(base, first).template fetch<1>(false)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 using item = remove_cvref_t<decltype(pending()[0])>;
                 const auto read = [&](std::int64_t offset) -> item {
                   return detail::moved(base, offset).template fetch<1>(false)()[0];
                 };
                 const item head = pending()[0];
                 if (N == 1 || alike == N)
                   return detail::make_array<item, N>([&](int) { return head; });
                 if (walk.by.value() != 1 ||
                     (walk.shape.length.value() < N && walk.shape.length.value() < N - alike)) {
                   return detail::make_array<item, N>(
                       [&](int i) { return i == 0 ? head : read(walk.offset(i)); });
                 }
                 const item next = read(first + 1);
                 return detail::make_array<item, N>([&](int i) { return i < alike ? head : next; });
               };
  }

  Base base;
  shape_walk<Shape, Step> walk;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
