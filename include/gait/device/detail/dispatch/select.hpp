#pragma once

// What the algorithms that keep some of their items ask of their arguments.

#include "../../../detail/call.hpp"
#include "dispatch.hpp"

#include <limits>

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Count>
inline constexpr bool takes_counts = is_iterator<Count> && accepts<Count, std::int64_t>;

template <class In, class Out, class Count>
constexpr bool is_selectable() {
  if constexpr (is_loadable<In>) {
    return is_storable<Out, value_t<In>> && fits_shared_memory<value_t<In>> && takes_counts<Count>;
  } else {
    return false;
  }
}

/// Whether `*total` could say that all of `count` items were kept.
template <class Count>
bool can_count(const Count& total, std::int64_t count) {
  if (!detail::can_write(total, 1)) return false;
  using number = std::remove_cv_t<value_t<Count>>;
  if constexpr (std::is_integral_v<number> && !std::is_same_v<reference_t<Count>, discarded>) {
    // NOLINTNEXTLINE(readability-redundant-parentheses): <windows.h> has a macro of that name.
    constexpr auto most = std::uint64_t{(std::numeric_limits<number>::max)()};
    return static_cast<std::uint64_t>(count) <= most;
  } else {
    return true;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif

#define GAIT_DETAIL_CHECK_SELECT(function, In, Out, Count)                                         \
  GAIT_DETAIL_CHECK_INPUT(function, In);                                                           \
  static_assert(::gait::detail::takes_counts<Count>,                                               \
                function " writes how many it found to the device, and needs a pointer or an "     \
                         "iterator there that takes a std::int64_t.");                             \
  if constexpr (::gait::detail::is_loadable<In>) {                                                 \
    GAIT_DETAIL_CHECK_OUTPUT(function, Out, ::gait::detail::value_t<In>)                           \
    GAIT_DETAIL_CHECK_HELD(function, ::gait::detail::value_t<In>);                                 \
  }
