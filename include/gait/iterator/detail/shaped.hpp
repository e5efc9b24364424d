#pragma once

#include "../facade.hpp"
#include "period.hpp"

// A shape says at which offset of a base each item lies. It has `offset(i)` and `check_sizes()`.
// One whose items come in rows also has:
//
//   width(), stride()   the items in a row, and the offset from one to the next
//   column(i)           the place of item i in its row
//   locate(i)           its `spot`
//   row_start(i)        the offset of item i, which is the first of its row
//   is_known            whether the host can work out offsets; if so, also:
//   reach()             the lowest and the highest of them

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

struct offset_range {
  std::int64_t lowest;
  std::int64_t highest;
};

/// An item's offset, and how many items its row has before and after it, as far as an `int` counts.
struct spot {
  std::int64_t offset;
  int before;
  int after;
};

GAIT_HOST_DEVICE constexpr spot spot_in_row(std::int64_t offset, std::int64_t column,
                                            std::int64_t width) {
  return {offset, static_cast<int>(lesser<std::int64_t>(column, INT32_MAX - 1)),
          static_cast<int>(lesser<std::int64_t>(width - 1 - column, INT32_MAX - 1))};
}

/// A shape whose rows are `length` neighbouring items, from where `Derived::row_start` says.
template <class Derived, std::int64_t Length>
struct whole_rows {
  GAIT_HOST_DEVICE constexpr std::int64_t offset(std::int64_t i) const {
    return static_cast<const Derived&>(*this).row_start(i) + column(i);
  }
  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return length.value(); }
  GAIT_HOST_DEVICE static constexpr std::int64_t stride() { return 1; }
  GAIT_HOST_DEVICE constexpr std::int64_t column(std::int64_t i) const {
    return i - length.quotient(i) * width();
  }
  GAIT_HOST_DEVICE constexpr spot locate(std::int64_t i) const {
    return detail::spot_in_row(offset(i), column(i), width());
  }

  period<Length> length{};
};

struct lower_shaped;

/// `it[i]` is `first[shape.offset(i)]`. Its position alone decides comparisons and distances.
template <class Derived, class It, class Shape, class Category = category_t<It>>
class shaped : public iterator_facade<Derived, value_t<It>, reference_t<It>, Category> {
public:
  shaped() = default;
  GAIT_HOST_DEVICE constexpr shaped(const It& first, const Shape& shape)
      : first_(first), shape_(shape) {
    static_assert(is_random_access<It>,
                  "The base of a gait layout, repeat, cycle or row gather must be a random-access "
                  "iterator or a pointer. For a container, pass its begin().");
  }

  template <class OtherDerived, class Other, class OtherShape, class OtherCategory>
  GAIT_HOST_DEVICE constexpr explicit shaped(
      const shaped<OtherDerived, Other, OtherShape, OtherCategory>& other)
      : first_(other.first_), shape_(other.shape_), index_(other.index_) {}

  /// The base at the current item, which must exist.
  GAIT_HOST_DEVICE constexpr It base() const {
    assert_sizes();
    return detail::advanced(first_, shape_.offset(index_));
  }

protected:
  GAIT_HOST_DEVICE constexpr const Shape& shape() const { return shape_; }

private:
  friend iterator_access;
  friend size_check;
  friend lower_shaped;
  template <class, class, class, class>
  friend class shaped;

  GAIT_HOST_DEVICE constexpr sizes check_sizes() const {
    return lesser(shape_.check_sizes(), size_check::of(first_));
  }

  GAIT_HOST_DEVICE constexpr void assert_sizes() const {
    GAIT_DETAIL_ASSERT(shape_.check_sizes() == sizes::valid,
                       "The lengths and extents of a gait layout, repeat, cycle or row gather "
                       "must be positive, and its offsets must fit 64 bits.");
  }

  GAIT_HOST_DEVICE constexpr reference_t<It> dereference() const { return *base(); }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const shaped& other) const {
    return other.index_ - index_;
  }

  It first_{};
  Shape shape_{};
  std::int64_t index_ = 0;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
