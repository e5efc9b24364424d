#pragma once

#include "facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// Walks backwards. Like `std::reverse_iterator`, it points to the item before `base()`.
///
///     auto backwards = gait::make_reverse_iterator(data + count);
///     std::copy(backwards, backwards + count, out);
template <class It>
class reverse_iterator : public iterator_facade<reverse_iterator<It>, detail::value_t<It>,
                                                detail::reference_t<It>, detail::category_t<It>> {
public:
  reverse_iterator() = default;
  /// Starts at the item before `base`.
  GAIT_HOST_DEVICE constexpr explicit reverse_iterator(It base) : base_(base) { check_arguments(); }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr reverse_iterator(const reverse_iterator<Other>& other)
      : base_(other.base()) {}

  /// The iterator to the item after the current one.
  GAIT_HOST_DEVICE constexpr const It& base() const { return base_; }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_iterator<It> && detail::traversal_of<detail::category_t<It>> >=
                                                 detail::traversal::bidirectional,
                  "The base of a gait::reverse_iterator must be a bidirectional iterator or a "
                  "pointer. For a container, pass its end().");
  }

  GAIT_HOST_DEVICE constexpr detail::reference_t<It> dereference() const {
    It before = base_;
    detail::step_back(before);
    return *before;
  }

  GAIT_HOST_DEVICE constexpr void increment() { detail::step_back(base_); }
  GAIT_HOST_DEVICE constexpr void decrement() { ++base_; }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { detail::move_by(base_, -n); }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const reverse_iterator& other) const {
    return detail::items_between(other.base_, base_);
  }
  GAIT_HOST_DEVICE constexpr bool equals(const reverse_iterator& other) const {
    return detail::same_place(base_, other.base_);
  }

  It base_{};
};

template <class It>
GAIT_DETAIL_GUIDE reverse_iterator(It) -> reverse_iterator<It>;

namespace no_adl {

/// Makes a `reverse_iterator`, which starts at the item before `base`.
template <class It>
GAIT_HOST_DEVICE constexpr reverse_iterator<It> make_reverse_iterator(It base) {
  return reverse_iterator<It>(base);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
