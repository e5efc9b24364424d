#pragma once

#include "detail/shaped.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <std::int64_t Length>
struct cycle_shape : whole_rows<cycle_shape<Length>, Length> {
  static constexpr bool is_known = true;

  GAIT_HOST_DEVICE constexpr sizes check_sizes() const { return detail::of_period(this->length); }
  GAIT_HOST_DEVICE static constexpr std::int64_t start_of(std::int64_t /*row*/) { return 0; }
  GAIT_HOST_DEVICE constexpr offset_range reach(offset_range /*items*/ = {}) const {
    return {0, this->width() - 1};
  }
};

} // namespace detail

/// `it[i]` is `first[i % n]`: the first `n` items over and over, as a bias for each column. All `n`
/// must exist.
///
///     auto bias_of_item = gait::make_cycle_iterator(biases, columns);
template <class It, std::int64_t Length = dynamic_length>
class cycle_iterator
    : public detail::shaped<cycle_iterator<It, Length>, It, detail::cycle_shape<Length>> {
public:
  cycle_iterator() = default;

  /// For a constant `Length`.
  template <std::int64_t L = Length, detail::require<L != dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr explicit cycle_iterator(It first) : cycle_iterator::shaped(first, {}) {
    static_assert(L > 0, "A gait::cycle_iterator needs at least one item to cycle through.");
  }

  /// For a positive `n` that is known at run time.
  template <std::int64_t L = Length, detail::require<L == dynamic_length> = 0>
  GAIT_HOST_DEVICE constexpr cycle_iterator(It first, std::int64_t n)
      : cycle_iterator::shaped(first, {{detail::period<Length>(n)}}) {}

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr cycle_iterator(const cycle_iterator<Other, Length>& other)
      : cycle_iterator::shaped(other) {}
};

template <class It, std::int64_t Length>
struct detail::has_sizes<cycle_iterator<It, Length>> : std::true_type {};

template <class It>
GAIT_DETAIL_GUIDE cycle_iterator(It, std::int64_t) -> cycle_iterator<It>;

namespace no_adl {

/// Makes a `cycle_iterator` of `n` items.
template <class It>
GAIT_HOST_DEVICE constexpr cycle_iterator<It> make_cycle_iterator(It first, std::int64_t n) {
  return {first, n};
}

/// Makes a `cycle_iterator` of a constant `Length`.
template <std::int64_t Length, class It>
GAIT_HOST_DEVICE constexpr cycle_iterator<It, Length> make_cycle_iterator(It first) {
  return cycle_iterator<It, Length>(first);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
