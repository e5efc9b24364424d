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
  GAIT_HOST_DEVICE constexpr bool fits(std::int64_t all_bits) const {
    return bits >= 1 && bits <= max_bits_of<Value> && all_bits >= 0 && count <= all_bits / bits;
  }

  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& words) const {
    static_assert(std::is_pointer_v<It>, "gait::views::packed needs the words as a pointer. For a "
                                         "container, pass gait::view(container.data(), size).");
    const bool is_good = fits(size_product(words.size(), 8 * int{sizeof(value_t<It>)}));
    if constexpr (Bits == dynamic_bits) {
      return gait::view(gait::make_dynamic_packed_iterator<Value>(words.begin(), bits),
                        is_good ? count : bad_size);
    } else {
      return gait::view(gait::make_packed_iterator<Bits, Value>(words.begin()),
                        is_good ? count : bad_size);
    }
  }
  std::int64_t bits;
  std::int64_t count;
};

template <int Rank, class Border>
struct pad_step : piped<pad_step<Rank, Border>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    const auto it = gait::make_padded_iterator(items.begin(), extents, before, after, border);
    return gait::view(it, it.base_size() <= items.size() ? it.size() : bad_size);
  }
  array<std::int64_t, Rank> extents;
  array<std::int64_t, Rank> before;
  array<std::int64_t, Rank> after;
  Border border;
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

/// The same, for lists in braces.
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

/// The same, for lists in braces.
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

/// Each item a constant `Length` times.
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
  return {{}, Bits, count};
}

/// The same, for items of so many `bits`.
template <class Value>
GAIT_HOST_DEVICE constexpr detail::packed_step<dynamic_bits, Value>
dynamic_packed(std::int64_t bits, std::int64_t count) {
  return {{}, bits, count};
}

/// A dense tensor that starts the range, with a border.
template <int Rank, class Border>
GAIT_HOST_DEVICE constexpr detail::pad_step<Rank, Border>
pad(const array<std::int64_t, Rank>& extents, const array<std::int64_t, Rank>& before,
    const array<std::int64_t, Rank>& after, Border border) {
  return {{}, extents, before, after, border};
}

/// The same, for lists in braces.
template <std::size_t Rank, class Border>
GAIT_HOST_DEVICE constexpr auto pad(const std::int64_t (&extents)[Rank],
                                    const std::int64_t (&before)[Rank],
                                    const std::int64_t (&after)[Rank], Border border) {
  return views::pad(detail::as_array(extents), detail::as_array(before), detail::as_array(after),
                    border);
}

/// As many whole rows as both parts have.
template <class A, class B>
GAIT_HOST_DEVICE constexpr auto concat(A&& a, std::int64_t a_width, B&& b, std::int64_t b_width) {
  const auto first = gait::view(std::forward<A>(a));
  const auto second = gait::view(std::forward<B>(b));
  const auto rows_in = [](std::int64_t size, std::int64_t width) {
    return size < 0 || width < 0 ? detail::bad_size : width == 0 ? INT64_MAX : size / width;
  };
  const auto rows = detail::lesser(rows_in(first.size(), a_width), rows_in(second.size(), b_width));
  const bool fits = rows >= 0 && b_width <= INT64_MAX - a_width;
  return gait::view(gait::make_concat_iterator(first.begin(), a_width, second.begin(), b_width),
                    fits ? detail::size_product(rows, a_width + b_width) : detail::bad_size);
}

/// One range, and then another.
template <class A, class B>
GAIT_HOST_DEVICE constexpr auto concat(A&& a, B&& b) {
  const auto first = gait::view(std::forward<A>(a));
  const auto second = gait::view(std::forward<B>(b));
  return views::concat(first, first.size(), second, second.size());
}

} // namespace views
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
