#pragma once

// The traits that hipCUB removed.

#include "../../detail/std.hpp"

namespace gait::detail::old_hipcub {

template <bool Condition, class Then, class Else>
struct If {
  using Type = std::conditional_t<Condition, Then, Else>;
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

} // namespace gait::detail::old_hipcub
