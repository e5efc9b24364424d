#pragma once

#include "../iterator.hpp"
#include "range.hpp"

// A view is an adaptor's iterator together with the number of items that it has. Wherever one takes
// a range, it takes whatever `gait::view` does.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

inline constexpr std::int64_t bad_size = -1;

/// What stands right of a `|`. `Step` has `of(range)`.
template <class Step>
struct piped {
  template <class Items>
  GAIT_HOST_DEVICE friend constexpr auto operator|(Items&& items, const Step& step) {
    return step.of(gait::view(std::forward<Items>(items)));
  }
};

struct take_step : piped<take_step> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<It> of(const range<It>& items) const {
    return {items.begin(), lesser(items.size(), count)};
  }
  std::int64_t count;
};

struct drop_step : piped<drop_step> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<It> of(const range<It>& items) const {
    // One iterator for both outcomes, or nvcc forgets which memory it points to.
    const auto dropped = greater<std::int64_t>(lesser(items.size(), count), 0);
    return {detail::advanced(items.begin(), dropped),
            count < 0 ? bad_size : items.size() - dropped};
  }
  std::int64_t count;
};

template <std::int64_t Stride>
struct stride_step : piped<stride_step<Stride>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr range<strided_iterator<It, Stride>> of(const range<It>& items) const {
    const std::int64_t size =
        items.size() < 0 || stride < 1 ? bad_size : gait::strided_size(items.size(), stride);
    if constexpr (Stride == dynamic_stride) {
      return {{items.begin(), stride}, size};
    } else {
      return {strided_iterator<It, Stride>(items.begin()), size};
    }
  }
  std::int64_t stride;
};

struct reverse_step : piped<reverse_step> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(gait::make_reverse_iterator(items.end()), items.size());
  }
};

struct enumerate_step : piped<enumerate_step> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(gait::make_zip_iterator(counting_iterator<std::int64_t>(0), items.begin()),
                      items.size());
  }
};

/// `Value` is the item type if the user states it, and otherwise nothing.
template <class F, class... Value>
struct transform_step : piped<transform_step<F, Value...>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(gait::make_transform_iterator<Value...>(items.begin(), function),
                      items.size());
  }
  F function;
};

template <class F, class... Value>
struct transform_output_step : piped<transform_output_step<F, Value...>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(gait::make_transform_output_iterator<Value...>(items.begin(), function),
                      items.size());
  }
  F function;
};

template <class Read, class Write, class... Value>
struct transform_input_output_step : piped<transform_input_output_step<Read, Write, Value...>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(
        gait::make_transform_input_output_iterator<Value...>(items.begin(), read, write),
        items.size());
  }
  Read read;
  Write write;
};

template <class Indices>
struct permute_step : piped<permute_step<Indices>> {
  template <class It>
  GAIT_HOST_DEVICE constexpr auto of(const range<It>& items) const {
    return gait::view(gait::make_permutation_iterator(items.begin(), indices.begin()),
                      items.size() < 0 ? bad_size : indices.size());
  }
  range<Indices> indices;
};

template <class... Its>
GAIT_HOST_DEVICE constexpr std::int64_t shortest(const range<Its>&... columns) {
  std::int64_t size = INT64_MAX;
  ((size = lesser(size, columns.size())), ...);
  return size;
}

} // namespace detail

/// The adaptors as steps of a pipeline over a `gait::range`, and the ranges that start one.
namespace views {

/// The first `count` items, or all if there are fewer.
GAIT_HOST_DEVICE constexpr detail::take_step take(std::int64_t count) { return {{}, count}; }

/// All but the first `count` items, or none if there are fewer.
GAIT_HOST_DEVICE constexpr detail::drop_step drop(std::int64_t count) { return {{}, count}; }

/// The first item, and each that is a multiple of a positive `step` after it.
GAIT_HOST_DEVICE constexpr detail::stride_step<dynamic_stride> stride(std::int64_t step) {
  return {{}, step};
}

/// The same, for a constant `Step`.
template <std::int64_t Step>
GAIT_HOST_DEVICE constexpr detail::stride_step<Step> stride() {
  static_assert(Step > 0, "The step of gait::views::stride must be positive. To go backwards, "
                          "first use gait::views::reverse().");
  return {{}, Step};
}

/// From the last item to the first.
GAIT_HOST_DEVICE constexpr detail::reverse_step reverse() { return {}; }

/// A zip of each item's index, as a `std::int64_t`, and the item.
GAIT_HOST_DEVICE constexpr detail::enumerate_step enumerate() { return {}; }

/// `f` of each item. `Value` is as for `transform_iterator`.
template <class... Value, class F>
GAIT_HOST_DEVICE constexpr detail::transform_step<F, Value...> transform(F f) {
  return {{}, f};
}

/// Writes `f` of what is assigned to each item.
template <class... Value, class F>
GAIT_HOST_DEVICE constexpr detail::transform_output_step<F, Value...> transform_output(F f) {
  return {{}, f};
}

/// Reads each item through `read`, and writes it through `write`.
template <class... Value, class Read, class Write>
GAIT_HOST_DEVICE constexpr detail::transform_input_output_step<Read, Write, Value...>
transform_input_output(Read read, Write write) {
  return {{}, read, write};
}

/// The items at `indices`, which are not checked.
template <class Indices>
GAIT_HOST_DEVICE constexpr auto permute(Indices&& indices) {
  const auto order = gait::view(std::forward<Indices>(indices));
  return detail::permute_step<decltype(order.begin())>{{}, order};
}

/// As many rows as the shortest column has items.
template <class... Columns>
GAIT_HOST_DEVICE constexpr auto zip(Columns&&... columns) {
  const std::int64_t rows = detail::shortest(gait::view(columns)...);
  return gait::view(gait::make_zip_iterator(gait::view(std::forward<Columns>(columns)).begin()...),
                    rows);
}

/// `f` of the columns' items, for as many rows as the shortest has.
template <class... Value, class F, class... Columns>
GAIT_HOST_DEVICE constexpr auto zip_transform(F f, Columns&&... columns) {
  const std::int64_t rows = detail::shortest(gait::view(columns)...);
  return gait::view(gait::make_zip_transform_iterator<Value...>(
                        f, gait::view(std::forward<Columns>(columns)).begin()...),
                    rows);
}

/// The `count` values from `first` on.
template <class T>
GAIT_HOST_DEVICE constexpr range<counting_iterator<T>> counting(T first, std::int64_t count) {
  return {counting_iterator<T>(first), count};
}

/// `value`, so many times.
template <class T>
GAIT_HOST_DEVICE constexpr range<constant_iterator<T>> constant(T value, std::int64_t count) {
  return {gait::make_constant_iterator(value), count};
}

/// Long enough for any algorithm's output, unless `count` says otherwise.
template <class Value = discarded>
GAIT_HOST_DEVICE constexpr range<discard_iterator<Value>> discard(std::int64_t count = INT64_MAX) {
  return {{}, count};
}

/// Calls `f(i, x)` for what is written to item `i`. By default it is long enough for any output.
template <class Value = void, class F>
GAIT_HOST_DEVICE constexpr range<tabulate_output_iterator<F, Value>>
tabulate_output(F f, std::int64_t count = INT64_MAX) {
  return {gait::make_tabulate_output_iterator<Value>(f), count};
}

/// The numbers below `count`, in an order that follows from `seed`.
GAIT_HOST_DEVICE constexpr range<shuffle_iterator> shuffle(std::int64_t count, std::uint64_t seed) {
  return {{count, seed}, count};
}

/// The `width * height` items of an image.
template <class T>
GAIT_HOST_DEVICE constexpr range<pitched_iterator<T>>
pitched(T* first_row, std::int64_t width, std::int64_t height, std::int64_t pitch_bytes) {
  const bool is_bad = width < 0 || height < 0 || !detail::can_multiply(width, height);
  return {{first_row, width, pitch_bytes}, is_bad ? detail::bad_size : width * height};
}

} // namespace views
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
