#pragma once

#include "bits.hpp"
#include "period.hpp"

namespace gait::detail {

/// Where an item of a concatenation is: how far into its row, and after how many of each part.
struct concat_spot {
  std::int64_t column;
  std::int64_t firsts;
  std::int64_t seconds;
};

/// Where a tile lies in a stretch of a concatenation.
struct concat_tile {
  int firsts_before;        ///< The items of the first part that the stretch has before it.
  std::uint32_t are_firsts; ///< Which of its own are that part's, a bit for each.
};

/// Rows that have some items of a first part, and then some of a second.
class concat_shape {
public:
  concat_shape() = default;
  GAIT_HOST_DEVICE constexpr concat_shape(std::int64_t first_width, std::int64_t second_width)
      : first_width_(first_width) {
    const bool is_valid =
        lesser(first_width, second_width) >= 0 && second_width <= INT64_MAX - first_width;
    width_ = period<dynamic_length>(is_valid ? first_width + second_width : -1);
    for (int i = 0, column = 0; i < 64 && width() > 0 && width() <= 32; ++i) {
      if (column < first_width) pattern_ |= std::uint64_t{1} << i;
      column = column + 1 == width() ? 0 : column + 1;
    }
  }

  /// Most ranges need only 32 bits, which take a third of the instructions.
  GAIT_HOST_DEVICE constexpr concat_spot locate(std::int64_t i) const {
    if (static_cast<std::uint64_t>(i | width()) >= INT32_MAX) return spot_in(width_.quotient(i), i);
    const auto index = static_cast<std::uint32_t>(i);
    return spot_in(width_.short_quotient(index), index);
  }

  /// Which of the 32 items from a `column` on are the first part's, a bit for each.
  GAIT_HOST_DEVICE constexpr std::uint32_t firsts_from(std::int64_t column) const {
    if (width() <= 32) return static_cast<std::uint32_t>(pattern_ >> column);
    const std::uint64_t in_next_row = low_bits(valid_items(first_width_, 32));
    return low_bits(valid_items(first_width_ - column, 32)) |
           static_cast<std::uint32_t>(in_next_row << valid_items(width() - column, 32));
  }

  /// The tile that starts so many items into the stretch from a `column` on.
  GAIT_HOST_DEVICE constexpr concat_tile tile_at(std::int64_t column, int first) const {
    const concat_spot at = locate(column + first);
    return {static_cast<int>(at.firsts - lesser(column, first_width_)), firsts_from(at.column)};
  }

  GAIT_HOST_DEVICE constexpr std::int64_t first_width() const { return first_width_; }

  /// It is -1 if the widths are bad.
  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return width_.value(); }

private:
  template <class Index>
  GAIT_HOST_DEVICE constexpr concat_spot spot_in(Index row, Index i) const {
    const Index column = i - row * static_cast<Index>(width());
    const auto first = static_cast<Index>(first_width_);
    const Index firsts = row * first + lesser(column, first);
    return {column, firsts, i - firsts};
  }

  std::int64_t first_width_ = 0;
  period<dynamic_length> width_{0};
  std::uint64_t pattern_ = 0; ///< The answer for narrow rows, from column 0.
};

} // namespace gait::detail
