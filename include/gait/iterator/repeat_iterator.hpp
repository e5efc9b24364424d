#pragma once

#include "detail/shaped.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <std::int64_t Length>
struct repeat_shape {
  GAIT_HOST_DEVICE constexpr std::int64_t offset(std::int64_t i) const {
    return length.quotient(i);
  }
  GAIT_HOST_DEVICE constexpr sizes check_sizes() const { return detail::of_period(length); }

  period<Length> length;
};

} // namespace detail

/// `it[i]` is `first[i / n]`: each item `n` times, as a scale for each group.
///
///     auto scale_of_weight = gait::make_repeat_iterator<128>(scales);
template <class It, std::int64_t Length = dynamic_length>
class repeat_iterator
    : public detail::shaped<repeat_iterator<It, Length>, It, detail::repeat_shape<Length>> {
public:
  repeat_iterator() = default;

  /// For a constant `Length`.
  template <std::int64_t L = Length, detail::require<L != dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr explicit repeat_iterator(It first)
      : repeat_iterator::shaped(first, {}) {
    static_assert(L > 0, "A gait::repeat_iterator must give each item at least once.");
  }

  /// For a positive `n` that is known at run time.
  template <std::int64_t L = Length, detail::require<L == dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr repeat_iterator(It first, std::int64_t n)
      : repeat_iterator::shaped(first, {detail::period<Length>(n)}) {}

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr repeat_iterator(const repeat_iterator<Other, Length>& other)
      : repeat_iterator::shaped(other) {}
};

template <class It, std::int64_t Length>
struct detail::has_sizes<repeat_iterator<It, Length>> : std::true_type {};

template <class It>
GAIT_DETAIL_GUIDE repeat_iterator(It, std::int64_t) -> repeat_iterator<It>;

namespace no_adl {

/// Makes a `repeat_iterator` that gives each item `n` times.
template <class It>
GAIT_HOST_DEVICE constexpr repeat_iterator<It> make_repeat_iterator(It first, std::int64_t n) {
  return {first, n};
}

/// Makes a `repeat_iterator` that gives each item a constant `Length` times.
template <std::int64_t Length, class It>
GAIT_HOST_DEVICE constexpr repeat_iterator<It, Length> make_repeat_iterator(It first) {
  return repeat_iterator<It, Length>(first);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
