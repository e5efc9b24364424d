#pragma once

#include "../iterator/detail/layout_shape.hpp"
#include "layout.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Which items of a base a shape picks: item i is the one at `shape.offset(index + i * by)`.
template <class Shape, class Step>
struct shape_walk {
  template <class By>
  GAIT_HOST_DEVICE shape_walk<Shape, product_t<Step, By>> slice(std::int64_t n, By further) const {
    return {shape, at(n), by * further};
  }

  GAIT_HOST_DEVICE std::int64_t at(std::int64_t i) const { return index + i * by.value(); }
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE std::int64_t offset(std::int64_t i) const {
    return shape.offset(at(i));
  }

  /// The shape's items that the `asked` ones are. One that overflows is beyond any tensor.
  GAIT_HOST_DEVICE offset_range items_for(offset_range asked) const {
    const std::int64_t a = saturated_at(asked.lowest);
    const std::int64_t b = saturated_at(asked.highest);
    return {lesser(a, b), greater(a, b)};
  }

  /// The units from each of the first `N` items to the next, if they `stay_in_row`.
  GAIT_HOST_DEVICE std::int64_t stride() const { return shape.stride() * by.value(); }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool stay_in_row(const spot& first) const {
    return (N - 1) * magnitude(by.value()) <= (by.value() < 0 ? first.before : first.after);
  }

  /// Gives the offsets of the first `N` items, one at each call. Within a row, that takes no
  /// division.
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto offsets(const spot& first) const {
    return [this, first, next = first.offset, row_end = by.value() == 1 ? first.after + 1 : 1,
            rows = 0, i = 0]() mutable {
      if (i > 0 && i == row_end) {
        next = by.value() == 1 ? shape.row_start(index + i, first, ++rows) : offset(i);
        row_end += by.value() == 1 ? valid_items(shape.width(), N) : 1;
      }
      ++i;
      next += stride() * Shape::unit;
      return next - stride() * Shape::unit;
    };
  }

  GAIT_HOST_DEVICE std::int64_t saturated_at(std::int64_t i) const {
    constexpr std::int64_t limit = INT64_MAX / 2;
    const std::int64_t each = by.value();
    const bool fits = each != INT64_MIN && can_multiply(magnitude(i), magnitude(each));
    const std::int64_t distance = fits ? i * each : (i < 0) == (each < 0) ? limit : -limit;
    return clamp(index, -limit, limit) + clamp(distance, -limit, limit);
  }

  Shape shape;
  std::int64_t index;
  Step by;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
