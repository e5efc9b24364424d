#pragma once

#include "lowering.hpp"
#include "pending_rows.hpp"
#include "write_tile.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class Node>
inline constexpr bool is_ascending_memory = false;
template <class T, std::int64_t Spacing, class Accessor>
inline constexpr bool is_ascending_memory<memory_node<linear_layout<T, step<Spacing>>, Accessor>> =
    Spacing > 0;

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
      return base.address(walk.shape.column(walk.index) * Shape::unit);
    }
  }

  /// A shape that is not known counts as hidden memory instead.
  GAIT_HOST_DEVICE address_bounds<item> bounds([[maybe_unused]] std::int64_t count) const {
    offset_range reach{};
    if constexpr (Shape::is_known) reach = walk.shape.reach(walk.items_for({0, count - 1}));
    return {base.address(reach.lowest), base.address(reach.highest)};
  }

  GAIT_HOST_DEVICE bool is_sparse() const { return magnitude(walk.by.factor()) > 1; }
  GAIT_HOST_DEVICE bool has_wide_tiles() const {
    return !is_sparse() && magnitude(walk.shape.stride()) == 1 &&
           walk.shape.width() >= ceil_div(max_word_bytes, bytes_of<item>);
  }

  GAIT_HOST_DEVICE static bool is_array() { return false; }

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

  /// Tiles that are written had better be cut at the ends of rows. So may those that are read, if
  /// their words can overhang every row.
  static constexpr bool has_rows =
      walks_forwards && (Use == use::writing || Shape::keeps_to_the_range);

  /// Whether its base may stand in for it, within a row.
  static constexpr bool has_runs =
      walks_forwards ||
      (Use == use::reading && std::is_same_v<Step, step<1>> && Base::leaves().traffic == 0);

  /// The base, as its items lie within a row.
  using row_node = sliced_t<Base, step<Shape::unit>>;
  using tile_node = sliced_t<row_node, step<magnitude(Step::fixed)>>;

  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile leaf = is_plain ? tile_node::leaves() : Base::leaves();
    if constexpr (!Shape::is_known) {
      constexpr profile rows = source_t<typename Shape::rows_type>::leaves();
      leaf.may_read_late = leaf.may_read_late || rows.may_read_late;
      leaf.fetch_runs_code = leaf.fetch_runs_code || rows.runs_code;
      leaf.fetch_follows_index = true;
    }
    leaf.locates_tiles = leaf.runs_code = true;
    if (leaf.traffic == 0) return hiding(!Shape::is_known, Shape::is_known ? leaf : by_item(leaf));
    if (!is_plain) leaf = hiding(true, by_item(leaf));
    leaf.has_rows = has_rows;
    leaf.has_axes = is_layout_shape<Shape>;
    leaf.may_be_sparse = leaf.may_be_sparse || Step::varies;
    leaf.skew_aligns = leaf.record.possible = false;
    return hiding(!Shape::is_known, leaf);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto slice(std::int64_t n, By by) const {
    if constexpr (has_runs && std::is_same_v<By, within_row>) {
      return row_at(walk.shape.locate(walk.at(n)).offset);
    } else {
      return shaped_node<Use, Base, Shape, product_t<Step, By>>{base, walk.slice(n, by)};
    }
  }

  GAIT_DETAIL_MAY_CALL_THE_HOST
  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory([[maybe_unused]] Visit& visit) const {
    if constexpr (is_plain) {
      visit(shaped_layout<decltype(base.layout), Shape, Step, has_rows>{base.layout, walk, {}});
    }
  }

  /// A load may read anywhere in a layout or a cycle, so their bases must have all of it.
  GAIT_HOST_DEVICE bool has_items(offset_range asked) const {
    const Shape& shape = walk.shape;
    const offset_range items = walk.items_for(asked);
    if constexpr (is_layout_shape<Shape>) {
      return items.lowest >= 0 && items.highest < shape.size() && base.has_items(shape.reach());
    } else if constexpr (Shape::keeps_to_the_range) {
      return true; // Its base is a pointer, and it has no last row.
    } else if constexpr (Shape::is_known) {
      return base.has_items(shape.reach());
    } else {
      return detail::lower<use::reading>(shape.rows())
          .has_items({shape.length.quotient(items.lowest), shape.length.quotient(items.highest)});
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool is_one_run([[maybe_unused]] int count) const {
    if constexpr (has_runs) {
      const spot first = walk.shape.locate(walk.index);
      if (walk.shape.stride() != 1 || first.after < count - 1) return false;
      if constexpr (is_plain) {
        const row_words<Base, Shape, max_word_bytes> words{base, walk.shape, count};
        return words.may_overhang(first.offset, true) ||
               words.lie_in_row(first.offset, first.before, first.after);
      }
    }
    return true;
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch([[maybe_unused]] bool inner) const {
    if constexpr (has_words<N>()) {
      return pending_rows<Base, Shape, Step, N>(base, walk, inner);
    } else if constexpr (N > 1 && Shape::is_known && leaves().traffic == 0 &&
                         !leaves().fetch_runs_code) {
      return [*this]() GAIT_DETAIL_INLINE_LAMBDA { // There is nothing to wait for.
        const spot first = walk.shape.locate(walk.index);
        if (walk.template stay_in_row<N>(first)) {
          return base.slice(first.offset, step<1, true>{walk.stride()}).template fetch<N>(false)();
        }
        return detail::fetch_singly<N>(base, walk.template offsets<N>(first))();
      };
    } else {
      return detail::fetch_singly<N>(base, walk.template offsets<N>(walk.shape.locate(walk.index)));
    }
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    const Shape& shape = walk.shape;
    const auto items = tile.at([&](int i) { return walk.at(tile.places[i]); });
    if constexpr (Shape::is_known) {
      return base.fetch_partly(tile.at([&](int i) { return shape.offset(items.places[i]); }));
    } else {
      const auto picks = tile.at([&](int i) { return shape.length.quotient(items.places[i]); });
      const auto rows = detail::lower<use::reading>(shape.rows()).fetch_partly(picks)();
      return base.fetch_partly(tile.at([&](int i) {
        return static_cast<std::int64_t>(rows[i]) * shape.width() + shape.column(items.places[i]);
      }));
    }
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& /*store*/) const {
    // Neighbouring threads may be in different rows, so each stores alone.
    const spot first = walk.shape.locate(walk.index);
    if (N > 1 && magnitude(walk.stride()) == 1 && walk.template stay_in_row<N>(first)) {
      if (walk.stride() > 0) return detail::write_tile(row_at(first.offset), items, alone{});
      return detail::write_tile(row_at(first.offset).slice(0, step<-1>{}), items, alone{});
    }
    auto next_offset = walk.template offsets<N>(first);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      detail::write_tile(detail::moved(base, next_offset()), array<T, 1>{{items[i]}}, alone{});
    }
  }

  Base base;
  shape_walk<Shape, Step> walk;

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE row_node row_at(std::int64_t offset) const {
    return base.slice(offset, step<Shape::unit>{});
  }

  template <int N>
  GAIT_HOST_DEVICE static constexpr bool has_words() {
    if constexpr (is_plain) {
      return tile_node::template has_words<N>;
    } else {
      return false;
    }
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
