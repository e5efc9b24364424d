#pragma once

// The functors, base classes and traits that Thrust removed.

#include "../../detail/call.hpp"

namespace gait::detail::old_thrust {

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

// Neither returns a reference to a temporary. Thrust's transform iterator once copied the result to
// `result_type`, and now passes the reference on.
template <class T = void>
struct identity : unary_function<T, T> {
  GAIT_HOST_DEVICE constexpr std::remove_cv_t<T> operator()(const T& item) const { return item; }
};

template <>
struct identity<void> {
  using is_transparent = void;

  template <class Item>
  GAIT_HOST_DEVICE constexpr Item operator()(Item&& item) const {
    return static_cast<Item&&>(item);
  }
};

template <class Predicate>
struct negated {
  GAIT_HOST_DEVICE constexpr explicit negated(Predicate predicate) : pred(predicate) {}

  GAIT_DETAIL_HOST_CLEANUP
  template <class... Args>
  GAIT_HOST_DEVICE constexpr bool operator()(const Args&... args) const {
    return !detail::call_as<bool>(pred, args...);
  }

  Predicate pred;
};

template <class Predicate>
using unary_negate = negated<Predicate>;
template <class Predicate>
using binary_negate = negated<Predicate>;

template <class Predicate>
GAIT_HOST_DEVICE constexpr unary_negate<Predicate> not1(const Predicate& predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
GAIT_HOST_DEVICE constexpr binary_negate<Predicate> not2(const Predicate& predicate) {
  return binary_negate<Predicate>(predicate);
}

template <bool... Values>
using conjunction_value = std::bool_constant<(Values && ...)>;
template <bool... Values>
using disjunction_value = std::bool_constant<(Values || ...)>;
template <bool Value>
using negation_value = std::bool_constant<!Value>;

template <bool... Values>
inline constexpr bool conjunction_value_v = (Values && ...);
template <bool... Values>
inline constexpr bool disjunction_value_v = (Values || ...);
template <bool Value>
inline constexpr bool negation_value_v = !Value;

template <class T>
using remove_cvref = std::remove_cv<std::remove_reference_t<T>>;
using detail::remove_cvref_t;
using std::void_t;

} // namespace gait::detail::old_thrust
