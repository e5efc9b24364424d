#pragma once

#include "../facade.hpp"
#include "period.hpp"

// A shape says at which offset of a base each item lies. It has `offset(i)` and `check_sizes()`.
// One whose items come in rows also has:
//
//   unit                the offset from an item to its neighbour in memory
//   width(), stride()   the items in a row, and how many units each is from the next
//   column(i)           the place of item i in its row
//   locate(i)           its `spot`, which tells the run of evenly spaced items that it is in
//   row_start(i, from, rows)  the offset of item i, which starts the row so many after a spot's
//   keeps_to_the_range  whether a load may not read the rest of its row
//   is_known            whether the host can work out offsets; if so, also:
//   reach(items)        the lowest and the highest offset that reading those may touch
//   lets_words_overhang(words, inner)   whether a tile may read those offsets, beyond its row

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
  std::int64_t row = 0; ///< Its number, where the shape has a use for that.
};

GAIT_HOST_DEVICE constexpr spot spot_in_row(std::int64_t offset, std::int64_t column,
                                            std::int64_t width) {
  return {offset, static_cast<int>(lesser<std::int64_t>(column, INT32_MAX - 1)),
          static_cast<int>(lesser<std::int64_t>(width - 1 - column, INT32_MAX - 1))};
}

/// A shape whose rows are `length` neighbouring items, from where `Derived::start_of(row)` says.
template <class Derived, std::int64_t Length, int Unit = 1>
struct whole_rows {
  static constexpr int unit = Unit;
  static constexpr bool keeps_to_the_range = false;

  GAIT_HOST_DEVICE constexpr std::int64_t offset(std::int64_t i) const {
    return static_cast<const Derived&>(*this).start_of(length.quotient(i)) + column(i) * Unit;
  }
  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return length.value(); }
  GAIT_HOST_DEVICE static constexpr std::int64_t stride() { return 1; }
  GAIT_HOST_DEVICE constexpr std::int64_t column(std::int64_t i) const {
    return i - length.quotient(i) * width();
  }
  GAIT_HOST_DEVICE constexpr std::int64_t row_start(std::int64_t /*i*/, const spot& from,
                                                    int rows) const {
    return static_cast<const Derived&>(*this).start_of(from.row + rows);
  }

  /// Most ranges need only 32 bits, which take a third of the instructions.
  GAIT_HOST_DEVICE constexpr spot locate(std::int64_t i) const {
    spot found{};
    std::int64_t row = 0;
    if (static_cast<std::uint64_t>(i | width()) < INT32_MAX) {
      const auto index = static_cast<std::uint32_t>(i);
      const auto items = static_cast<std::uint32_t>(width());
      const std::uint32_t rows = length.short_quotient(index);
      const std::uint32_t before = index - rows * items;
      found = {before, static_cast<int>(before), static_cast<int>(items - 1 - before)};
      row = rows;
    } else {
      row = length.quotient(i);
      found = detail::spot_in_row(i - row * width(), i - row * width(), width());
    }
    found.offset = static_cast<const Derived&>(*this).start_of(row) + found.offset * Unit;
    found.row = row;
    return found;
  }

  /// Nothing is known to lie beside such rows.
  GAIT_HOST_DEVICE static constexpr bool lets_words_overhang(offset_range /*words*/,
                                                             bool /*inner*/) {
    return false;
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
