#pragma once

#include "../iterator/padded_iterator.hpp"
#include "optional_fetch.hpp"
#include "shaped_node.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// `Base` within a border. A tile that has none of the border is a tile of the base. Any other is
/// read item by item, and late: by then the neighbours' loads have brought most of it into the
/// cache.
template <class Base, class Border, int Rank, class Step = step<1>>
struct padded_node {
  using item = item_of<Base>;
  static constexpr bool is_consecutive = std::is_same_v<Step, step<1>>;

  GAIT_HOST_DEVICE static constexpr profile leaves() {
    return in_stretches(is_consecutive ? Base::leaves() : by_item(Base::leaves()));
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class By>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto slice(std::int64_t n, By by) const {
    return padded_node<Base, Border, Rank, product_t<Step, By>>{base, border, walk.slice(n, by)};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  GAIT_HOST_DEVICE bool has_items(offset_range asked) const {
    const offset_range items = walk.items_for(asked);
    const std::int64_t inside = walk.shape.base_size();
    return items.lowest >= 0 && items.highest < walk.shape.size() &&
           (inside == 0 || base.has_items({0, inside - 1}));
  }

  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool /*inner*/) const {
    if constexpr (is_consecutive && N > 1 && N <= 32) {
      const auto& shape = walk.shape;
      const padded_spot at = shape.locate(walk.index);
      const std::int64_t column = at.column - shape.lead();
      const std::int64_t first = at.start + column;
      const bool is_inside = at.start >= 0 && column >= 0 && column + N <= shape.inside() &&
                             first >= N && first + 2 * N <= shape.base_size();
      return [*this, at, whole = optional_fetch<Base, N>(is_inside, base, first, true)]()
                 GAIT_DETAIL_INLINE_LAMBDA mutable {
                   return whole ? whole() : this->template read_with_border<N>(at);
                 };
    } else {
      return ready<item, N>{detail::make_array<item, N>([&](int i) { return read(i); })};
    }
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return ready<item, N>{tile.once_each([&](int i) { return read(tile.places[i]); })};
  }

  Base base;
  Border border;
  shape_walk<padded_shape<Rank, Border>, Step> walk;

private:
  GAIT_DETAIL_HOST_CLEANUP
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE item read(std::int64_t i) const {
    const std::int64_t offset = walk.offset(i);
    if constexpr (Border::fills) {
      if (offset < 0) return static_cast<item>(border.value);
    }
    return detail::moved(base, offset).template fetch<1>(false)()[0];
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> read_with_border(const padded_spot& at) const {
    const auto& shape = walk.shape;
    if constexpr (Border::fills) {
      if (at.start < 0 && at.column + N <= shape.width()) return fills<N>();
      if (shape.is_short()) {
        const among_fills inside = shape.inside_from(at, N);
        if (inside.places == 0) return fills<N>();
        if (inside.first + N < shape.base_size()) return read_among_fills<N>(inside);
      }
    } else if (shape.is_short() && shape.width() >= N) {
      return shape.has_pixels() ? read_two_rows<N, true>(at) : read_two_rows<N, false>(at);
    }
    return detail::read_in_a_loop<item, N>([&](int i) { return read(i); });
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> fills() const {
    return detail::make_array<item, N>([&](int) { return static_cast<item>(border.value); });
  }

  /// The place of a fill reads the base's next item, so that no load stands under a condition.
  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> read_among_fills(among_fills inside) const {
    const auto is_inside = [&](int i) { return (inside.places & 1U << i) != 0; };
    auto next = static_cast<unsigned>(inside.first);
    int place = 0;
    const auto items =
        detail::fetch_singly<N>(base, [&] { return is_inside(place++) ? next++ : next; })();
    const auto value = static_cast<item>(border.value);
    return detail::make_array<item, N>([&](int i) {
      item either = items[i];
      if (!is_inside(i)) detail::construct_at(__builtin_addressof(either), value);
      return either;
    });
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N, bool Pixels>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> read_two_rows(const padded_spot& at) const {
    const auto& shape = walk.shape;
    const auto column = static_cast<int>(at.column);
    const int in_row = static_cast<int>(shape.width()) - column;
    const int next_start = shape.start_of(static_cast<int>(at.row) + 1);
    int i = -1;
    return detail::fetch_singly<N>(base, [&] {
      const bool is_next = ++i >= in_row;
      return static_cast<unsigned>(
          (is_next ? next_start : static_cast<int>(at.start)) +
          shape.template in_row<Pixels>(is_next ? i - in_row : column + i));
    })();
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
