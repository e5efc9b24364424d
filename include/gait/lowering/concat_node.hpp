#pragma once

#include "../iterator/detail/concat_shape.hpp"
#include "lowering.hpp"
#include "optional_fetch.hpp"
#include "shape_walk.hpp"
#include "write_tile.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Rows of two nodes side by side. A tile within one part is a tile of that part. In any other,
/// each part's items still follow one another, so they are taken one by one with no division.
template <use Use, class A, class B, class Step = step<1>>
struct concat_node {
  static constexpr bool is_consecutive = std::is_same_v<Step, step<1>>;

  /// An index has the memory of one part, and a tile in flight the registers of both.
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile both = A::leaves() + B::leaves();
    both.traffic = greater(A::leaves().traffic, B::leaves().traffic);
    both.has_bitwise = both.has_bitwise && Use == use::reading;
    return in_stretches(is_consecutive ? both : by_item(both));
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto slice(std::int64_t n, By by) const {
    return concat_node<Use, A, B, product_t<Step, By>>{a, b, walk.slice(n, by)};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const {
    const offset_range items = walk.items_for(asked);
    const concat_spot from = walk.shape.locate(items.lowest);
    const concat_spot to = walk.shape.locate(lesser(items.highest, INT64_MAX - 1) + 1);
    return (from.firsts == to.firsts || a.has_items({from.firsts, to.firsts - 1})) &&
           (from.seconds == to.seconds || b.has_items({from.seconds, to.seconds - 1}));
  }

  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch([[maybe_unused]] bool inner) const {
    using item = item_of<A>;
    if constexpr (is_consecutive && N > 1 && N <= 32) {
      const concat_spot at = walk.shape.locate(walk.index);
      const stretch own = stretch_at<N>(at);
      inner = inner && own.is_inner;
      return [*this, at,
              of_a = optional_fetch<A, N>(own.is_whole && own.is_first, a, at.firsts, inner),
              of_b = optional_fetch<B, N>(own.is_whole && !own.is_first, b, at.seconds, inner)]()
                 GAIT_DETAIL_INLINE_LAMBDA mutable {
                   if (of_a) return of_a();
                   if (of_b) return of_b();
                   return this->template read_both<N>(at);
                 };
    } else {
      return ready<item, N>{detail::make_array<item, N>([&](int i) { return read(i); })};
    }
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return ready<item_of<A>, N>{tile.once_each([&](int i) { return read(tile.places[i]); })};
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& /*store*/) const {
    concat_spot at = walk.shape.locate(walk.index);
    if constexpr (is_consecutive && N > 1) {
      if (const stretch own = stretch_at<N>(at); own.is_whole) {
        if (own.is_first) return detail::write_tile(detail::moved(a, at.firsts), items, alone{});
        return detail::write_tile(detail::moved(b, at.seconds), items, alone{});
      }
    }
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (!is_consecutive && i > 0) at = walk.shape.locate(walk.at(i));
      if (at.column < walk.shape.first_width()) {
        detail::write_tile(detail::moved(a, at.firsts++), array<T, 1>{{items[i]}}, alone{});
      } else {
        detail::write_tile(detail::moved(b, at.seconds++), array<T, 1>{{items[i]}}, alone{});
      }
      if (++at.column == walk.shape.width()) at.column = 0;
    }
  }

  A a;
  B b;
  shape_walk<concat_shape, Step> walk;

private:
  /// How a tile lies in the part of a row where it starts.
  struct stretch {
    bool is_first;
    bool is_whole;
    bool is_inner; ///< Whether a further tile on each side is there too.
  };

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE stretch stretch_at(const concat_spot& at) const {
    const std::int64_t split = walk.shape.first_width();
    const bool is_first = at.column < split;
    const std::int64_t before = is_first ? at.column : at.column - split;
    const std::int64_t left = (is_first ? split : walk.shape.width()) - at.column;
    return {is_first, left >= N, before >= N && left >= 2 * N};
  }

  template <class Node>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto item_at(const Node& part, std::int64_t i) {
    return detail::moved(part, i).template fetch<1>(false)()[0];
  }

  GAIT_DETAIL_HOST_CLEANUP
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto read(std::int64_t i) const {
    const concat_spot at = walk.shape.locate(walk.at(i));
    if (at.column < walk.shape.first_width()) return item_at(a, at.firsts);
    return item_at(b, at.seconds);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto read_both(const concat_spot& at) const {
    const std::uint32_t are_firsts = walk.shape.firsts_from(at.column);
    const A from_a = detail::moved(a, at.firsts);
    const B from_b = detail::moved(b, at.seconds);
    unsigned firsts = 0;
    return detail::make_array<item_of<A>, N>([&](int i) {
      if ((are_firsts & 1U << i) != 0) return item_at(from_a, firsts++);
      return item_at(from_b, i - std::int64_t{firsts});
    });
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
