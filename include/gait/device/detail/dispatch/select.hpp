#pragma once

// What the algorithms that keep some of their items ask of their arguments.

#include "../../../detail/call.hpp"
#include "dispatch.hpp"

#include <limits>

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Total>
inline constexpr bool takes_counts = is_iterator<Total> && accepts<Total, std::int64_t>;

template <class In, class Out, class Total>
constexpr bool is_selectable() {
  if constexpr (is_loadable<In>) {
    return is_storable<Out, value_t<In>> && fits_shared_memory<value_t<In>> && takes_counts<Total>;
  } else {
    return false;
  }
}

/// It also holds for an input that cannot be read, which is another error.
template <class Equal, class In>
constexpr bool can_compare() {
  if constexpr (is_loadable<In>) {
    return is_callable<Equal, const value_t<In>&, const value_t<In>&>;
  } else {
    return true;
  }
}

/// The greatest number that `*total` can hold.
template <class Total>
constexpr std::int64_t greatest_total() {
  using number = std::remove_cv_t<value_t<Total>>;
  if constexpr (std::is_integral_v<number> && !std::is_same_v<reference_t<Total>, discarded>) {
    // NOLINTNEXTLINE(readability-redundant-parentheses): <windows.h> has a macro of that name.
    constexpr auto most = std::uint64_t{(std::numeric_limits<number>::max)()};
    return static_cast<std::int64_t>(lesser<std::uint64_t>(most, INT64_MAX));
  } else {
    return INT64_MAX;
  }
}

/// Whether `*total` could say that all of `count` items were kept.
template <class Total>
bool can_count(const Total& total, std::int64_t count) {
  return detail::can_write(total, 1) && count <= greatest_total<Total>();
}

template <class In, class Out, class Total>
bool can_select(const In& in, const Out& out, const Total& selected, std::int64_t count) {
  return detail::can_read(in, count) && detail::has_valid_sizes(out, 0) &&
         detail::can_count(selected, count);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif

#define GAIT_DETAIL_CHECK_SELECT(function, In, Out, Total)                                         \
  GAIT_DETAIL_CHECK_INPUT(function, In);                                                           \
  static_assert(::gait::detail::takes_counts<Total>,                                               \
                function " writes how many it found to the device, and needs a pointer or an "     \
                         "iterator there that takes a std::int64_t.");                             \
  if constexpr (::gait::detail::is_loadable<In>) {                                                 \
    GAIT_DETAIL_CHECK_OUTPUT(function, Out, ::gait::detail::value_t<In>)                           \
    GAIT_DETAIL_CHECK_HELD(function, ::gait::detail::value_t<In>);                                 \
  }

#define GAIT_DETAIL_CHECK_EQUAL(function, Equal, In)                                               \
  static_assert(::gait::detail::can_compare<Equal, In>(),                                          \
                "The comparison of " function " must be callable with two of the items that it "   \
                "compares.")
