#pragma once

// The traits that CUB and hipCUB removed.

#include "../../detail/std.hpp"

namespace gait::detail::old_traits {

template <bool Condition, class Then, class Else>
struct If {
  using Type = std::conditional_t<Condition, Then, Else>;
};

template <bool Condition, class T = void>
struct EnableIf {};
template <class T>
struct EnableIf<true, T> {
  using Type = T;
};

template <class A, class B>
struct Equals {
  enum { VALUE = std::is_same_v<A, B> ? 1 : 0, NEGATE = 1 - VALUE };
};

template <class T>
struct IsPointer {
  static constexpr bool VALUE = std::is_pointer_v<T>;
};

template <class T>
struct IsVolatile {
  static constexpr bool VALUE = std::is_volatile_v<T>;
};

template <class T>
struct RemoveQualifiers {
  using Type = std::remove_cv_t<T>;
};

} // namespace gait::detail::old_traits
