#pragma once

#include "../../../detail/any_integer.hpp"
#include "../plan/tensor_plan.hpp"

#include <initializer_list>
#include <iterator>
#include <optional>

// The extents and the axes that a user gives.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Integers in braces, or in any container.
struct integer_list {
  integer_list(std::initializer_list<any_integer> numbers) { take(numbers); }

  template <class Numbers, class = decltype(std::begin(detail::declval<const Numbers&>()))>
  integer_list(const Numbers& numbers) {
    take(numbers);
  }

  array<std::int64_t, max_axes> items{};
  int count = 0; ///< More than there is room for, if they were too many.

private:
  template <class Numbers>
  void take(const Numbers& numbers) {
    for (const any_integer number : numbers) {
      if (count++ == max_axes) return;
      items[count - 1] = number.value;
    }
  }
};

/// Nothing if an extent is negative, if an axis is out of range or named twice, or if the extents
/// other than 0 make 2^62 items.
inline std::optional<job_axes> axes_of(const integer_list& extents, const integer_list& folded) {
  if (extents.count > max_axes || folded.count > max_axes) return std::nullopt;
  array<bool, max_axes> is_folded{};
  for (int k = 0; k < folded.count; ++k) {
    const std::int64_t axis = folded.items[k];
    if (axis < 0 || axis >= extents.count || is_folded[axis]) return std::nullopt;
    is_folded[axis] = true;
  }
  job_axes job;
  std::int64_t items = 1;
  for (int axis = extents.count - 1; axis >= 0; --axis) {
    const std::int64_t extent = extents.items[axis];
    if (extent < 0 || extent > INT64_MAX / 2 / items) return std::nullopt;
    items *= greater<std::int64_t>(extent, 1);
    job.then(extent, is_folded[axis]);
  }
  return job;
}

/// Nothing if a size is negative, or if they make 2^62 items.
inline std::optional<job_axes> axes_of_rows(std::int64_t rows, std::int64_t width) {
  if (rows < 0 || width < 0 || (rows > 0 && width > INT64_MAX / 2 / rows)) return std::nullopt;
  return job_axes().then(width, true).then(rows, false);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
