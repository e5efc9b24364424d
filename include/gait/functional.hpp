#pragma once

#include "detail/std.hpp"

// Device code cannot call std::plus and its kin without a compiler flag, and each vendor spells its
// own differently. These are the ones that gait's algorithms are most often given.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class T>
inline constexpr bool is_real = std::is_floating_point_v<T> || is_half<T>;

template <class T>
inline constexpr bool is_number = std::is_integral_v<T> || is_real<T>;

template <class T>
GAIT_HOST_DEVICE constexpr bool is_nan([[maybe_unused]] const T& item) {
  if constexpr (is_real<T>) {
    return !(item == item); // NOLINT(misc-redundant-expression)
  } else {
    return false;
  }
}

} // namespace detail

/// As `std::plus<>`.
struct plus {
  /// `a + b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a + b;
  }
};

/// As `std::minus<>`.
struct minus {
  /// `a - b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a - b;
  }
};

/// As `std::multiplies<>`.
struct multiplies {
  /// `a * b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a * b;
  }
};

/// Of two that are equal, it gives the first. If either is a NaN, so is the result.
struct minimum {
  /// The lesser of `a` and `b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return b < a || detail::is_nan(b) ? b : a;
  }
};

/// Of two that are equal, it gives the first. If either is a NaN, so is the result.
struct maximum {
  /// The greater of `a` and `b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a < b || detail::is_nan(b) ? b : a;
  }
};

/// As `std::equal_to<>`. Over bitmaps, the algorithms apply it to whole words.
struct equal_to {
  /// `a == b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a == b;
  }
};

/// As `std::not_equal_to<>`. Over bitmaps, the algorithms apply it to whole words.
struct not_equal_to {
  /// `a != b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a != b;
  }
};

/// As `std::logical_and<>`. Over bitmaps, the algorithms apply it to whole words.
struct logical_and {
  /// `a && b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a && b;
  }
};

/// As `std::logical_or<>`. Over bitmaps, the algorithms apply it to whole words.
struct logical_or {
  /// `a || b`.
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return a || b;
  }
};

/// As `std::logical_not<>`. Over bitmaps, the algorithms apply it to whole words.
struct logical_not {
  /// `!a`.
  template <class A>
  GAIT_HOST_DEVICE constexpr bool operator()(const A& a) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return !a;
  }
};

/// Gives a copy of its argument, so that a transform by it has items of its own.
struct identity {
  /// A copy of `item`.
  template <class T>
  GAIT_HOST_DEVICE constexpr T operator()(const T& item) const {
    return item;
  }
};

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
