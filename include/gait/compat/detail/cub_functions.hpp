#pragma once

// The small functions that CUB removed. hipCUB has removed only the first two.

#include "../../detail/utility.hpp"

namespace gait::detail {
namespace old_extremes {

// The parentheses keep out macros of these names.
template <class A, class B>
GAIT_HOST_DEVICE constexpr auto(min)(A&& a, B&& b)
    -> decltype(a < b ? static_cast<A&&>(a) : static_cast<B&&>(b)) {
  return a < b ? static_cast<A&&>(a) : static_cast<B&&>(b);
}

template <class A, class B>
GAIT_HOST_DEVICE constexpr auto(max)(A&& a, B&& b)
    -> decltype(a < b ? static_cast<B&&>(b) : static_cast<A&&>(a)) {
  return a < b ? static_cast<B&&>(b) : static_cast<A&&>(a);
}

} // namespace old_extremes

namespace old_cub {

using namespace old_extremes;

template <class Count, class Divisor>
GAIT_HOST_DEVICE constexpr Count DivideAndRoundUp(Count count, Divisor divisor) {
  return static_cast<Count>(count / divisor + (count % divisor == 0 ? 0 : 1));
}

template <class T>
GAIT_HOST_DEVICE constexpr void Swap(T& a, T& b) {
  const T first = a;
  a = b;
  b = first;
}

} // namespace old_cub
} // namespace gait::detail
