#pragma once

#include "nodes.hpp"
#include "shape_walk.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Each item of `Base` several times. A tile mostly has one or two, and reads just those.
template <class Base, class Shape, class Step = step<1>>
struct repeated_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    constexpr profile each = Base::leaves();
    profile few;
    few.has_bitwise = each.has_bitwise;
    few.locates_tiles = few.runs_code = true;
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

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const {
    const offset_range items = walk.items_for(asked);
    return base.has_items({walk.shape.offset(items.lowest), walk.shape.offset(items.highest)});
  }

  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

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

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return base.fetch_partly(tile.at([&](int i) { return walk.offset(tile.places[i]); }));
  }

  Base base;
  shape_walk<Shape, Step> walk;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
