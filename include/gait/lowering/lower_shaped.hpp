#pragma once

#include "../iterator.hpp"
#include "concat_node.hpp"
#include "leaves.hpp"
#include "padded_node.hpp"
#include "repeated_node.hpp"
#include "shaped_node.hpp"

// What layouts, pitched rows, cycles, row gathers, repeats, borders and concatenations are, in
// nodes.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Sinks a walk through functors and zips to the leaves, whose words may then cover items that no
/// functor must see.
template <use Use, class Shape>
struct walked {
  GAIT_DETAIL_HOST_CLEANUP
  template <class Leaf>
  GAIT_HOST_DEVICE shaped_node<Use, Leaf, Shape> operator()(const Leaf& leaf,
                                                            int /*number*/) const {
    return {leaf, walk};
  }

  const shape_walk<Shape, step<1>>& walk;
};

template <class Shape>
inline constexpr bool is_repeat_shape = false;
template <std::int64_t Length>
inline constexpr bool is_repeat_shape<repeat_shape<Length>> = true;

struct lower_shaped {
  template <class Derived, class It, class Shape, class Category>
  GAIT_HOST_DEVICE static shape_walk<Shape, step<1>>
  walk_of(const shaped<Derived, It, Shape, Category>& it) {
    return {it.shape_, it.index_, {}};
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use, class Derived, class It, class Shape, class Category>
  GAIT_HOST_DEVICE static auto lower_base(const shaped<Derived, It, Shape, Category>& it) {
    return detail::lower<Use>(it.first_);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <use Use, class Derived, class It, class Shape, class Category>
  GAIT_HOST_DEVICE static auto lower(const shaped<Derived, It, Shape, Category>& it) {
    it.assert_sizes();
    const auto walk = walk_of(it);
    if constexpr (!is_repeat_shape<Shape>) {
      return detail::map_leaves(lower_base<Use>(it), walked<Use, Shape>{walk});
    } else if constexpr (Use == use::reading) {
      return repeated_node<lowered_t<Use, It>, Shape>{lower_base<Use>(it), walk};
    } else {
      return detail::foreign(static_cast<const Derived&>(it),
                             repeated_node<lowered_t<Use, It>, Shape>{lower_base<Use>(it), walk});
    }
  }
};

template <class It, std::int64_t Rank>
struct lowering<layout_iterator<It, Rank>> : lower_shaped {};

template <class It, std::int64_t Length>
struct lowering<cycle_iterator<It, Length>> : lower_shaped {};

template <class It, std::int64_t Length>
struct lowering<repeat_iterator<It, Length>> : lower_shaped {};

template <class Values, class Rows, std::int64_t Width>
struct lowering<row_gather_iterator<Values, Rows, Width>> : lower_shaped {};

template <class It, class Border, std::int64_t Rank>
struct lowering<padded_iterator<It, Border, Rank>> {
  GAIT_DETAIL_HOST_CLEANUP
  template <use>
  GAIT_HOST_DEVICE static auto lower(const padded_iterator<It, Border, Rank>& it) {
    return padded_node<source_t<It>, Border, int{Rank}>{
        detail::lower<use::reading>(it.first_), it.border_, {it.shape_, it.index_, {}}};
  }
};

template <class A, class B>
struct lowering<concat_iterator<A, B>> {
  GAIT_DETAIL_HOST_CLEANUP
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const concat_iterator<A, B>& it) {
    return concat_node<Use, lowered_t<Use, A>, lowered_t<Use, B>>{
        detail::lower<Use>(it.a_), detail::lower<Use>(it.b_), {it.shape_, it.index_, {}}};
  }
};

/// A pitch need not be a whole number of items, so these offsets count bytes.
template <int ItemBytes>
struct pitched_shape : whole_rows<pitched_shape<ItemBytes>, dynamic_length, ItemBytes> {
  static constexpr bool is_known = true;
  static constexpr bool keeps_to_the_range = true;

  GAIT_HOST_DEVICE std::int64_t start_of(std::int64_t row) const { return row * pitch; }

  GAIT_HOST_DEVICE offset_range reach(offset_range items) const {
    if (rows_ascend()) return {this->offset(items.lowest), this->offset(items.highest)};
    const std::int64_t a = start_of(this->length.quotient(items.lowest));
    const std::int64_t b = start_of(this->length.quotient(items.highest));
    return {lesser(a, b), greater(a, b) + (this->width() - 1) * ItemBytes};
  }

  /// What such words touch lies between items of the range, even at the end of a row.
  GAIT_HOST_DEVICE bool lets_words_overhang(offset_range /*words*/, bool inner) const {
    return inner && rows_ascend();
  }

  GAIT_HOST_DEVICE bool rows_ascend() const { return pitch >= this->width() * ItemBytes; }

  std::int64_t pitch;
};

template <class T>
struct lowering<pitched_iterator<T>> {
  template <use Use>
  GAIT_HOST_DEVICE static auto lower(const pitched_iterator<T>& it) {
    using by_bytes = memory_node<linear_layout<T, step<1>>>;
    const pitched_shape<bytes_of<T>> rows{{{it.width(), it.by_width_}}, it.pitch_bytes()};
    return shaped_node<Use, by_bytes, pitched_shape<bytes_of<T>>>{{{it.row_start(), {}}, {}},
                                                                  {rows, it.column(), {}}};
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
