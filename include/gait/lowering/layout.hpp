#pragma once

#include "../iterator/pitched_iterator.hpp"
#include "../tile/detail/read_span.hpp"

// A layout says at which address each item of a leaf lies. What `visit_memory` sees of one is:
//
//   item, spacing   their type, and the step from one to the next in bytes
//   has_rows        whether its tiles can be cut at the ends of rows
//   first()         the address of item 0
//   bounds(count)   the lowest and the highest address of `count` items
//   is_sparse()     whether a stride, known only at run time, has no wide loads
//   has_wide_tiles()  whether its strides and its rows let wide code be taken
//   is_array()      whether the items have no gaps, forwards or reversed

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

/// A step of 1, for a slice that is not used past the end of its row, and so needs no shape.
struct within_row : step<1> {};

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

  GAIT_HOST_DEVICE bool is_sparse() const {
    const std::int64_t factor = spacing.factor();
    return factor < 0 || factor > max_wide_factor ||
           (factor > 1 && magnitude(spacing.value()) >= max_word_bytes);
  }

  GAIT_HOST_DEVICE bool has_wide_tiles() const { return !is_sparse(); }

  GAIT_HOST_DEVICE bool is_array() const { return magnitude(spacing.value()) == bytes_of<T>; }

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

} // namespace gait::detail
