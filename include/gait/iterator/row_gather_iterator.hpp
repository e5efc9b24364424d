#pragma once

#include "detail/shaped.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class Rows, std::int64_t Width>
struct row_gather_shape : whole_rows<row_gather_shape<Rows, Width>, Width> {
  using rows_type = Rows;
  static constexpr bool is_known = false;

  row_gather_shape() = default;
  GAIT_HOST_DEVICE constexpr row_gather_shape(const Rows& rows, period<Width> row_length)
      : row_gather_shape::whole_rows{row_length}, rows_(rows) {
    static_assert(is_random_access<Rows> && std::is_integral_v<value_t<Rows>>,
                  "The rows of a gait::row_gather_iterator must be a random-access iterator or a "
                  "pointer whose items are integers.");
  }

  template <class Other>
  GAIT_HOST_DEVICE constexpr explicit row_gather_shape(const row_gather_shape<Other, Width>& other)
      : row_gather_shape::whole_rows{other.length}, rows_(other.rows_) {}

  GAIT_HOST_DEVICE constexpr sizes check_sizes() const {
    return lesser(detail::of_extent(this->width()), size_check::of(rows_));
  }
  GAIT_HOST_DEVICE constexpr const Rows& rows() const { return rows_; }
  GAIT_HOST_DEVICE constexpr std::int64_t start_of(std::int64_t row) const {
    const value_t<Rows> picked = *detail::advanced(rows_, row);
    return static_cast<std::int64_t>(picked) * this->width();
  }

private:
  template <class, std::int64_t>
  friend struct row_gather_shape;

  Rows rows_{};
};

} // namespace detail

/// `it[i]` is `values[rows[i / width] * width + i % width]`: whole rows of a table, gathered when
/// read and scattered when written. The row numbers are not checked.
///
///     auto embeddings = gait::make_row_gather_iterator(table, tokens, 1024);
template <class Values, class Rows, std::int64_t Width = dynamic_length>
class row_gather_iterator : public detail::shaped<row_gather_iterator<Values, Rows, Width>, Values,
                                                  detail::row_gather_shape<Rows, Width>,
                                                  detail::common_category_t<Rows, Values>> {
public:
  row_gather_iterator() = default;

  /// For a constant `Width`.
  template <std::int64_t W = Width, detail::require<W != dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr row_gather_iterator(Values values, Rows rows)
      : row_gather_iterator::shaped(values, {rows, {}}) {
    static_assert(W > 0, "The width of a gait::row_gather_iterator must be positive.");
  }

  /// For a `width` that is known at run time.
  template <std::int64_t W = Width, detail::require<W == dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr row_gather_iterator(Values values, Rows rows, std::int64_t width)
      : row_gather_iterator::shaped(values, {rows, detail::period<Width>(width)}) {}

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class OtherValues, class OtherRows, detail::require_twin<OtherValues, Values> = 0,
            detail::require_twin<OtherRows, Rows> = 0>
  GAIT_HOST_DEVICE constexpr row_gather_iterator(
      const row_gather_iterator<OtherValues, OtherRows, Width>& other)
      : row_gather_iterator::shaped(other) {}
};

template <class Values, class Rows, std::int64_t Width>
struct detail::has_sizes<row_gather_iterator<Values, Rows, Width>> : std::true_type {};

template <class Values, class Rows>
GAIT_DETAIL_GUIDE row_gather_iterator(Values, Rows, std::int64_t)
    -> row_gather_iterator<Values, Rows>;

namespace no_adl {

/// Makes a `row_gather_iterator` over rows of `width` items.
template <class Values, class Rows>
GAIT_HOST_DEVICE constexpr row_gather_iterator<Values, Rows>
make_row_gather_iterator(Values values, Rows rows, std::int64_t width) {
  return {values, rows, width};
}

/// Makes a `row_gather_iterator` over rows of a constant `Width`.
template <std::int64_t Width, class Values, class Rows>
GAIT_HOST_DEVICE constexpr row_gather_iterator<Values, Rows, Width>
make_row_gather_iterator(Values values, Rows rows) {
  return {values, rows};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
