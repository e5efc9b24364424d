#pragma once

#include "std.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class T>
using remove_cvref_t = std::remove_cv_t<std::remove_reference_t<T>>;

/// Under hipcc, device code cannot name std::declval.
template <class T>
GAIT_HOST_DEVICE T&& declval();

template <std::size_t N>
using size_constant = std::integral_constant<std::size_t, N>;

template <bool Condition>
using require = std::enable_if_t<Condition, int>;

template <class, template <class...> class Probe, class... Args>
inline constexpr bool detect = false;
template <template <class...> class Probe, class... Args>
inline constexpr bool detect<std::void_t<Probe<Args...>>, Probe, Args...> = true;

/// Whether `Probe<Args...>` names a type.
template <template <class...> class Probe, class... Args>
inline constexpr bool is_detected = detect<void, Probe, Args...>;

// Device code cannot call std::min or std::max without a compiler flag.
template <class T>
GAIT_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
GAIT_HOST_DEVICE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
GAIT_HOST_DEVICE constexpr T clamp(T value, T low, T high) {
  return detail::lesser(detail::greater(value, low), high);
}

template <class T>
GAIT_HOST_DEVICE constexpr T magnitude(T value) {
  return value < 0 ? -value : value;
}

/// From `begin` to before `end`.
template <class Index>
struct index_range {
  Index begin;
  Index end;
};

/// How many of a tile's `size` items are valid, given a count that may lie outside the tile.
GAIT_HOST_DEVICE constexpr int valid_items(std::int64_t valid, int size) {
  return static_cast<int>(clamp<std::int64_t>(valid, 0, size));
}

/// For `count >= 0` and `divisor > 0`. It cannot overflow.
template <class T>
GAIT_HOST_DEVICE constexpr T ceil_div(T count, T divisor) {
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

template <class To, class From>
GAIT_HOST_DEVICE constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

/// Calls `visit(k)` for each `k` below `count`, which is at most `Most`, with no loop. An old Clang
/// unrolls none that has a `break`.
template <int Most, int K = 0, class Visit>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void for_each_unrolled([[maybe_unused]] int count,
                                                           [[maybe_unused]] Visit visit) {
  if constexpr (K < Most) {
    if (K >= count) return;
    visit(K);
    detail::for_each_unrolled<Most, K + 1>(count, visit);
  }
}

GAIT_DETAIL_BEGIN_NARROWING

/// `target = source`. A number narrows without a warning, as when `a - b` of bytes goes to a byte.
template <class Target, class Source>
GAIT_HOST_DEVICE constexpr void assign(Target&& target, Source&& source) {
  using item = remove_cvref_t<Target>;
  if constexpr (std::is_arithmetic_v<item> && std::is_arithmetic_v<remove_cvref_t<Source>>) {
    std::forward<Target>(target) = static_cast<item>(source);
  } else {
    GAIT_DETAIL_BEFORE_USER_CALL();
    std::forward<Target>(target) = std::forward<Source>(source);
  }
}

GAIT_DETAIL_END_NARROWING

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
