#pragma once

#include "../../iterator/pitched_iterator.hpp"
#include "word.hpp"

// A layout says at which address each item lies. It has:
//
//   spacing             the step from an item to the next, in bytes
//   slice(n, step)      the layout whose item i is this one's item n + i * step
//   first()             the address of item 0
//   addresses<N>()      those of the first N items
//   place<N>(...)       where their words are
//   bounds(count)       the lowest and the highest address of `count` items

namespace gait::detail {

/// A multiplier: `Fixed` and, if it `Varies`, a further factor that is known at run time.
template <std::int64_t Fixed, bool Varies = false>
struct step {
  static constexpr std::int64_t fixed = Fixed;
  static constexpr bool varies = Varies;

  GAIT_HOST_DEVICE constexpr std::int64_t factor() const { return Varies ? run_time_factor : 1; }
  GAIT_HOST_DEVICE constexpr std::int64_t value() const { return Fixed * factor(); }

  template <std::int64_t Other, bool OtherVaries>
  GAIT_HOST_DEVICE constexpr step<Fixed * Other, Varies || OtherVaries>
  operator*(step<Other, OtherVaries> other) const {
    return {factor() * other.factor()};
  }

  std::int64_t run_time_factor = 1;
};

template <class A, class B>
using product_t = decltype(A{} * B{});

/// A step of 1, for a slice that starts `rows` rows further on and is not read past that row's end.
struct within_row : step<1> {
  std::int64_t rows;
};

/// A step for a slice that stays on one axis of every tensor that it meets, where neighbouring
/// items are a `stride` apart.
template <class Stride>
struct along_axis : step<1, true> {
  Stride stride;
};

/// Where a span lies. From byte `split` on, if it is so long, it lies `gap` bytes further.
template <class T>
struct span_place {
  T* lowest;
  int split;
  std::int64_t gap;
  bool has_words; ///< If not, it must be read item by item.
  unsigned phase = phase_of(lowest);
};

template <class T>
struct address_bounds {
  T* lowest;
  T* highest;
};

/// Evenly spaced items: what a pointer is under any strides, reversals and choice of a field.
template <class T, class Spacing>
struct linear_layout {
  using item = T;
  static constexpr bool has_rows = false;

  template <class Step>
  GAIT_HOST_DEVICE linear_layout<T, product_t<Spacing, Step>> slice(std::int64_t n, Step by) const {
    return {address(n), spacing * by, phase_at(n)};
  }

  GAIT_HOST_DEVICE T* first() const { return start; }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T*, N> addresses() const {
    return detail::make_array<T*, N>([&](int i) { return address(i); });
  }

  template <int N>
  GAIT_HOST_DEVICE span_place<T> place(int extent, bool /*inner*/) const {
    constexpr int lowest = Spacing::fixed < 0 ? N - 1 : 0;
    return {address(lowest), extent, 0, true, phase_at(lowest)};
  }

  GAIT_HOST_DEVICE address_bounds<T> bounds(std::int64_t count) const {
    T* const last = address(count - 1);
    if (spacing.value() < 0) return {last, start};
    return {start, last};
  }

  GAIT_HOST_DEVICE T* address(std::int64_t i) const {
    return detail::offset_by_bytes(start, i * spacing.value());
  }

  GAIT_HOST_DEVICE unsigned phase_at(std::int64_t i) const {
    return phase + static_cast<unsigned>(i * spacing.value());
  }

  T* start;
  Spacing spacing;

  /// In a number, though not in an address, a compiler sees that all of a kernel's tiles are
  /// aligned alike. It then works that out once, and not for each.
  unsigned phase = phase_of(start);
};

/// Rows of `width` items, with `padding` bytes after each.
struct row_shape {
  std::int64_t width;
  std::int64_t padding;
  divisor by_width;
};

/// Items that are evenly spaced but for the padding after each row.
template <class T, class Spacing>
struct row_layout {
  using item = T;
  static constexpr bool has_rows = true;
  static constexpr bool is_consecutive = Spacing::fixed == bytes_of<T> && !Spacing::varies;

  template <class Step>
  GAIT_HOST_DEVICE row_layout<T, product_t<Spacing, Step>> slice(std::int64_t n, Step by) const {
    const row_layout there = at(n);
    return {there.start, there.column, rows, spacing * by};
  }

  GAIT_HOST_DEVICE linear_layout<T, Spacing> slice(std::int64_t n, within_row by) const {
    return {detail::offset_by_bytes(start, n * spacing.value() + by.rows * rows.padding), spacing};
  }

  GAIT_HOST_DEVICE T* first() const { return start; }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T*, N> addresses() const {
    if constexpr (is_consecutive) {
      // These need no division.
      T* next = start;
      int left = capped(rows.width - column);
      return detail::make_array<T*, N>([&](int) {
        if (left == 0) {
          next = detail::offset_by_bytes(next, rows.padding);
          left = capped(rows.width);
        }
        --left;
        return next++;
      });
    } else {
      return detail::make_array<T*, N>([&](int i) { return at(i).start; });
    }
  }

  /// The words of an `inner` span overhang it. Where rows ascend, what they touch lies between
  /// items of the range, even at the end of a row; otherwise only the row itself is sure to.
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE span_place<T> place(int extent, bool inner) const {
    const row_layout low = Spacing::fixed < 0 ? at(N - 1) : *this;
    const int left = capped(rows.width - low.column) * bytes_of<T>;
    const int margin = inner ? extent + max_word_bytes : 0;
    const bool has_words = inner && rows.padding >= 0
                               ? rows.width * bytes_of<T> >= extent
                               : low.column * bytes_of<T> >= margin && left >= extent + margin;
    return {low.start, left, rows.padding, has_words};
  }

  GAIT_HOST_DEVICE address_bounds<T> bounds(std::int64_t count) const {
    const row_layout last = at(count - 1);
    if (rows.padding >= 0) return {lesser(start, last.start), greater(start, last.start)};
    T* const first_row = start - column;
    T* const last_row = last.start - last.column;
    return {lesser(first_row, last_row), greater(first_row, last_row) + rows.width - 1};
  }

  T* start;
  std::int64_t column;
  row_shape rows;
  Spacing spacing;

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE row_layout at(std::int64_t i) const {
    std::int64_t bytes = i * spacing.value();
    std::int64_t there = column + i * (Spacing::fixed / bytes_of<T>)*spacing.factor();
    if (i != 0 && static_cast<std::uint64_t>(there) >= static_cast<std::uint64_t>(rows.width)) {
      const std::int64_t crossed = rows.by_width.quotient(there);
      there -= crossed * rows.width;
      bytes += crossed * rows.padding;
    }
    return {detail::offset_by_bytes(start, bytes), there, rows, spacing};
  }

  // No tile is so long, and 32 bits are cheaper to count in.
  GAIT_HOST_DEVICE static int capped(std::int64_t items) {
    return static_cast<int>(lesser<std::int64_t>(items, INT32_MAX / 2 / bytes_of<T>));
  }
};

} // namespace gait::detail
