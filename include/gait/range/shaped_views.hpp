#pragma once

#include "../detail/any_integer.hpp"
#include "views.hpp"

// The views that reshape or unpack a range. Each is bad input if the range is too short for it.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

/// `a * b`, unless one is negative or that overflows.
GAIT_HOST_DEVICE constexpr std::int64_t size_product(std::int64_t a, std::int64_t b) {
  return a >= 0 && b >= 0 && can_multiply(a, b) ? a * b : bad_size;
}

template <int Rank>
struct layout_step : piped<layout_step<Rank>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<layout_iterator<It, Rank>> of(const range<It>& items) const {
    const bool starts_inside = first >= 0 && first <= items.size();
    const layout_iterator<It, Rank> it(detail::advanced(items.begin(), starts_inside ? first : 0),
                                       extents, strides);
    return {it, starts_inside && it.stays_within(first, items.size() - first - 1) ? it.size()
                                                                                  : bad_size};
  }
  array<std::int64_t, Rank> extents;
  array<std::int64_t, Rank> strides;
  std::int64_t first;
};

template <std::int64_t Length>
struct repeat_step : piped<repeat_step<Length>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<repeat_iterator<It, Length>> of(const range<It>& items) const {
    const std::int64_t size = length > 0 ? size_product(items.size(), length) : bad_size;
    if constexpr (Length == dynamic_length) {
      return {{items.begin(), length}, size};
    } else {
      return {repeat_iterator<It, Length>(items.begin()), size};
    }
  }
  std::int64_t length;
};

struct cycle_step : piped<cycle_step> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<cycle_iterator<It>> of(const range<It>& items) const {
    return {{items.begin(), items.size()}, items.size() > 0 ? count : bad_size};
  }
  std::int64_t count;
};

template <class Rows>
struct gather_rows_step : piped<gather_rows_step<Rows>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<row_gather_iterator<It, Rows>> of(const range<It>& items) const {
    return {{items.begin(), rows.begin(), width},
            items.size() < 0 ? bad_size : size_product(rows.size(), width)};
  }
  range<Rows> rows;
  std::int64_t width;
};

template <int Bits, class Value>
struct packed_step : piped<packed_step<Bits, Value>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& words) const {
    static_assert(std::is_pointer_v<It>, "gait::views::packed needs the words as a pointer. For a "
                                         "container, pass gait::view(container.data(), size).");
    const std::int64_t bits = size_product(words.size(), 8 * int{sizeof(value_t<It>)});
    return gait::view(gait::make_packed_iterator<Bits, Value>(words.begin()),
                      bits >= 0 && count <= bits / Bits ? count : bad_size);
  }
  std::int64_t count;
};

} // namespace detail

namespace views {

/// A tensor whose item (0, 0, ...) is item `first` of the range.
template <int Rank>
GAIT_HOST_DEVICE constexpr detail::layout_step<Rank>
layout(const array<std::int64_t, Rank>& extents, const array<std::int64_t, Rank>& strides,
       std::int64_t first = 0) {
  return {{}, extents, strides, first};
}

template <std::size_t Rank>
GAIT_HOST_DEVICE constexpr auto layout(const std::int64_t (&extents)[Rank],
                                       const std::int64_t (&strides)[Rank],
                                       std::int64_t first = 0) {
  return views::layout(detail::as_array(extents), detail::as_array(strides), first);
}

/// A row-major matrix, column by column.
GAIT_HOST_DEVICE constexpr detail::layout_step<2> transposed(std::int64_t rows,
                                                             std::int64_t columns) {
  return {{}, {{columns, rows}}, {{1, columns}}, 0};
}

/// A dense tensor with its axes in another order: axis `k` is the range's axis `order[k]`.
template <int Rank>
GAIT_HOST_DEVICE constexpr detail::layout_step<Rank>
permute_axes(const array<std::int64_t, Rank>& extents, const array<std::int64_t, Rank>& order) {
  detail::layout_step<Rank> step{{}, {}, {}, 0};
  std::int64_t stride = 1;
  for (int axis = Rank - 1; axis >= 0; --axis) {
    int place = 0;
    while (place < Rank && order[place] != axis) ++place;
    if (place == Rank) return {{}, {}, {}, detail::bad_size};
    step.extents[place] = extents[axis];
    step.strides[place] = stride;
    stride = detail::size_product(stride, extents[axis]);
  }
  return step;
}

template <std::size_t Rank, std::size_t Axes>
GAIT_HOST_DEVICE constexpr auto permute_axes(const detail::any_integer (&extents)[Rank],
                                             const detail::any_integer (&order)[Axes]) {
  static_assert(Rank == Axes, "gait::views::permute_axes needs one axis for each extent.");
  return views::permute_axes(
      detail::make_array<std::int64_t, int{Rank}>([&](int k) { return extents[k].value; }),
      detail::make_array<std::int64_t, int{Rank}>(
          [&](int k) { return order[k % int{Axes}].value; }));
}

/// Each item `n` times.
GAIT_HOST_DEVICE constexpr detail::repeat_step<dynamic_length> repeat(std::int64_t n) {
  return {{}, n};
}

template <std::int64_t Length>
GAIT_HOST_DEVICE constexpr detail::repeat_step<Length> repeat() {
  return {{}, Length};
}

/// The whole range, which must not be empty, over and over: by default as long as any other.
GAIT_HOST_DEVICE constexpr detail::cycle_step cycle(std::int64_t count = INT64_MAX) {
  return {{}, count};
}

/// The `rows` of a table, which are not checked.
template <class Rows>
GAIT_HOST_DEVICE constexpr auto row_gather(Rows&& rows, std::int64_t width) {
  const auto picked = gait::view(std::forward<Rows>(rows));
  return detail::gather_rows_step<decltype(picked.begin())>{{}, picked, width};
}

/// The first `count` items in a range of words.
template <int Bits, class Value>
GAIT_HOST_DEVICE constexpr detail::packed_step<Bits, Value> packed(std::int64_t count) {
  return {{}, count};
}

} // namespace views
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
