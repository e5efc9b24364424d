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

/// Where a span lies. From byte `split` on, if it is so long, it lies `gap` bytes further.
template <class T>
struct span_place {
  T* lowest;
  int split;
  std::int64_t gap;
  bool has_words; ///< If not, it must be read item by item.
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
    return {address(n), spacing * by};
  }

  GAIT_HOST_DEVICE T* first() const { return start; }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T*, N> addresses() const {
    return detail::make_array<T*, N>([&](int i) { return address(i); });
  }

  template <int N>
  GAIT_HOST_DEVICE span_place<T> place(int extent, bool /*inner*/) const {
    return {address(Spacing::fixed < 0 ? N - 1 : 0), extent, 0, true};
  }

  address_bounds<T> bounds(std::int64_t count) const {
    T* const last = address(count - 1);
    if (spacing.value() < 0) return {last, start};
    return {start, last};
  }

  GAIT_HOST_DEVICE T* address(std::int64_t i) const {
    return detail::offset_by_bytes(start, i * spacing.value());
  }

  T* start;
  Spacing spacing;
};

/// Items that are evenly spaced but for the padding after each row.
template <class T, class Spacing>
struct row_layout {
  using item = T;
  static constexpr bool has_rows = true;

  template <class Step>
  GAIT_HOST_DEVICE row_layout<T, product_t<Spacing, Step>> slice(std::int64_t n, Step by) const {
    return {at(n), spacing * by};
  }

  GAIT_HOST_DEVICE T* first() const { return start.base(); }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T*, N> addresses() const {
    if constexpr (Spacing::fixed == bytes_of<T> && !Spacing::varies) {
      // Consecutive items need no division.
      T* next = first();
      int left = capped(start.width() - start.column());
      return detail::make_array<T*, N>([&](int) {
        if (left == 0) {
          next = detail::offset_by_bytes(next, padding());
          left = capped(start.width());
        }
        --left;
        return next++;
      });
    } else {
      return detail::make_array<T*, N>([&](int i) { return at(i).base(); });
    }
  }

  /// The words of an `inner` span overhang it. Where rows ascend, what they touch lies between
  /// items of the range, even at the end of a row; otherwise only the row itself is sure to.
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE span_place<T> place(int extent, bool inner) const {
    const pitched_iterator<T> low = Spacing::fixed < 0 ? at(N - 1) : start;
    const int left = capped((low.width() - low.column()) * bytes_of<T>);
    const int margin = inner ? extent + max_word_bytes : 0;
    const bool has_words = inner && padding() >= 0
                               ? extent - left <= capped(low.width() * bytes_of<T>)
                               : low.column() * bytes_of<T> >= margin && left >= extent + margin;
    return {low.base(), left, padding(), has_words};
  }

  address_bounds<T> bounds(std::int64_t count) const {
    const pitched_iterator<T> last = at(count - 1);
    if (padding() >= 0 || last.row() == start.row()) {
      return {lesser(first(), last.base()), greater(first(), last.base())};
    }
    T* const first_row = first() - start.column();
    T* const last_row = last.base() - last.column();
    return {lesser(first_row, last_row), greater(first_row, last_row) + start.width() - 1};
  }

  pitched_iterator<T> start;
  Spacing spacing;

private:
  GAIT_HOST_DEVICE pitched_iterator<T> at(std::int64_t i) const {
    return start + i * (Spacing::fixed / bytes_of<T>)*spacing.factor();
  }

  GAIT_HOST_DEVICE std::int64_t padding() const {
    return start.pitch_bytes() - start.width() * bytes_of<T>;
  }

  // No tile is so long, and 32 bits are cheaper to count in.
  GAIT_HOST_DEVICE static int capped(std::int64_t count) {
    return static_cast<int>(lesser<std::int64_t>(count, INT32_MAX / 2));
  }
};

} // namespace gait::detail
