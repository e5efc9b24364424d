#pragma once

#include "../../array.hpp"
#include "bits.hpp"
#include "period.hpp"

namespace gait::detail {

/// Where an item of a padded tensor is: in which of its rows, and how far into that.
struct padded_spot {
  std::int64_t row;
  std::int64_t column;
  std::int64_t start; ///< The offset of the base's row, or -1 if the row is all fill.
};

/// The base's items among some fills. They follow one another in the base, from `first` on.
struct among_fills {
  std::uint32_t places; ///< A bit for each.
  int first;
};

/// Which item of a dense tensor stands at each place of the padded one. `Border::place(i, extent)`
/// gives that for one axis, or -1 for the fill.
///
/// The last axes that have no border count as one *pixel*, so that rows are as long as they can be.
template <int Rank, class Border>
class padded_shape {
public:
  using numbers = array<std::int64_t, Rank>;

  padded_shape() = default;
  GAIT_HOST_DEVICE constexpr padded_shape(const numbers& extents, const numbers& before,
                                          const numbers& after) {
    if (!measure(extents, before, after) || size_ == 0) return;
    int last = Rank - 1;
    std::int64_t pixel = 1;
    for (; last > 0 && before[last] == 0 && after[last] == 0; --last) pixel *= extents[last];
    for (int axis = Rank - 1; axis >= 0; --axis, --last) {
      const std::int64_t unit = axis == Rank - 1 ? pixel : 1;
      extents_[axis] = last < 0 ? 1 : extents[last];
      before_[axis] = last < 0 ? 0 : before[last];
      widths_[axis] = length(last < 0 ? 1 : unit * (before[last] + extents[last] + after[last]));
    }
    pixel_ = length(pixel);
  }

  /// The offset of item `i` in the base, or -1.
  GAIT_HOST_DEVICE constexpr std::int64_t offset(std::int64_t i) const {
    const padded_spot at = locate(i);
    const std::int64_t column = in_row(at.column);
    return at.start < 0 || column < 0 ? -1 : at.start + column;
  }

  /// Most tensors need only 32 bits, which take a third of the instructions.
  GAIT_HOST_DEVICE constexpr padded_spot locate(std::int64_t i) const {
    return is_short() ? locate_in(static_cast<int>(i)) : locate_in(i);
  }

  template <class Index>
  GAIT_HOST_DEVICE constexpr Index start_of(Index row) const {
    Index sum = 0;
    auto stride = static_cast<Index>(inside());
    bool is_fill = false;
    GAIT_DETAIL_UNROLL
    for (int axis = Rank - 2; axis >= 0; --axis) {
      const Index above = axis == 0 ? 0 : quotient(widths_[axis], row);
      const Index place = place_on(axis, row - above * static_cast<Index>(widths_[axis].value()));
      is_fill = is_fill || (Border::fills && place < 0);
      sum += place * stride;
      stride *= static_cast<Index>(extents_[axis]);
      row = above;
    }
    return is_fill ? -1 : sum;
  }

  /// The offset of a column within the base's row, or -1. It is quicker if there are no `Pixels`.
  template <bool Pixels = true, class Index>
  GAIT_HOST_DEVICE constexpr Index in_row(Index column) const {
    if constexpr (Border::fills || !Pixels) {
      return Border::place(column - static_cast<Index>(lead()), static_cast<Index>(inside()));
    } else {
      const Index pixel = quotient(pixel_, column);
      return column + (place_on(Rank - 1, pixel) - pixel) * static_cast<Index>(pixel_.value());
    }
  }

  /// What the `count` items from `at` on have of the base. They are at most 32, of a short tensor.
  GAIT_HOST_DEVICE constexpr among_fills inside_from(const padded_spot& at, int count) const {
    among_fills found{0, 0};
    auto row = static_cast<int>(at.row);
    auto start = static_cast<int>(at.start);
    for (auto begin = static_cast<int>(lead() - at.column);; start = start_of(++row)) {
      const int from = detail::clamp(begin, 0, count);
      const int to = detail::clamp(begin + static_cast<int>(inside()), 0, count);
      if (found.places == 0) found.first = start + from - begin;
      if (start >= 0) found.places |= low_bits(to) ^ low_bits(from);
      begin += static_cast<int>(width());
      if (begin - static_cast<int>(lead()) >= count) return found;
    }
  }

  /// A row has `width()` items, of which `inside()` many are the base's, after `lead()` many.
  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return widths_[Rank - 1].value(); }
  GAIT_HOST_DEVICE constexpr std::int64_t lead() const {
    return before_[Rank - 1] * pixel_.value();
  }
  GAIT_HOST_DEVICE constexpr std::int64_t inside() const {
    return extents_[Rank - 1] * pixel_.value();
  }

  GAIT_HOST_DEVICE constexpr bool has_pixels() const { return pixel_.value() > 1; }
  GAIT_HOST_DEVICE constexpr bool is_short() const { return size_ < INT32_MAX / 2; }

  /// The number of items, or -1 if the sizes are invalid, and that of the base's.
  GAIT_HOST_DEVICE constexpr std::int64_t size() const { return size_; }
  GAIT_HOST_DEVICE constexpr std::int64_t base_size() const { return base_size_; }

private:
  using length = period<dynamic_length>;

  GAIT_HOST_DEVICE static constexpr int quotient(const length& by, int i) {
    return static_cast<int>(by.short_quotient(static_cast<std::uint32_t>(i)));
  }
  GAIT_HOST_DEVICE static constexpr std::int64_t quotient(const length& by, std::int64_t i) {
    return by.quotient(i);
  }

  template <class Index>
  GAIT_HOST_DEVICE constexpr Index place_on(int axis, Index i) const {
    return Border::place(i - static_cast<Index>(before_[axis]), static_cast<Index>(extents_[axis]));
  }

  template <class Index>
  GAIT_HOST_DEVICE constexpr padded_spot locate_in(Index i) const {
    const Index row = Rank == 1 ? 0 : quotient(widths_[Rank - 1], i);
    return {row, i - row * static_cast<Index>(width()), start_of(row)};
  }

  GAIT_HOST_DEVICE constexpr bool measure(const numbers& extents, const numbers& before,
                                          const numbers& after) {
    constexpr std::int64_t limit = INT64_MAX / 4;
    std::int64_t nonzero = 1; // The product of the widths other than 0.
    size_ = base_size_ = 1;
    for (int axis = 0; axis < Rank; ++axis) {
      const std::int64_t widest = greater(before[axis], after[axis]);
      const bool is_valid = lesser(lesser(before[axis], after[axis]), extents[axis]) >= 0 &&
                            greater(widest, extents[axis]) <= limit &&
                            (widest == 0 || Border::allows(widest, extents[axis]));
      const std::int64_t width = is_valid ? before[axis] + extents[axis] + after[axis] : 0;
      if (!is_valid || width > limit / nonzero) {
        size_ = -1;
        return false;
      }
      nonzero *= greater<std::int64_t>(width, 1);
      size_ *= width;
      base_size_ *= extents[axis];
    }
    return true;
  }

  numbers extents_{};
  numbers before_{};
  array<length, Rank> widths_{};
  length pixel_;
  std::int64_t size_ = 0;
  std::int64_t base_size_ = 0;
};

} // namespace gait::detail
