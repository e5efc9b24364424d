#pragma once

#include "facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// `first`, `first + 1`, and so on, for numbers, pointers and iterators. The position is kept apart
/// from the value: distances stay right when a narrow integer wraps or a float loses precision.
///
///     auto indices = gait::make_counting_iterator(0);
///     std::copy(indices, indices + count, out);
template <class T>
class counting_iterator : public iterator_facade<counting_iterator<T>, T, detail::computed_t<T>> {
public:
  counting_iterator() = default;
  /// Counts from `first`.
  GAIT_HOST_DEVICE constexpr explicit counting_iterator(T first) : first_(first) {}

  /// The current value.
  GAIT_HOST_DEVICE constexpr T base() const { return dereference(); }

private:
  friend iterator_access;

  // Integer arithmetic is unsigned, where wrapping is defined.
  GAIT_HOST_DEVICE static constexpr std::uint64_t bits(T value) {
    return static_cast<std::uint64_t>(value);
  }

  GAIT_HOST_DEVICE constexpr detail::computed_t<T> dereference() const {
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T> && sizeof(T) == sizeof(index_)) {
      // It is too long to wrap, so a compiler can tell which of two is lower.
      return first_ + index_;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint64_t)) {
      const std::uint64_t wrapped = bits(first_) + static_cast<std::uint64_t>(index_);
      return static_cast<T>(wrapped);
    } else if constexpr (std::is_pointer_v<T> || detail::is_iterator<T>) {
      return detail::advanced(first_, index_);
    } else {
      return static_cast<T>(first_ + static_cast<T>(index_));
    }
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }

  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const counting_iterator& other) const {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<std::int64_t>(bits(other.first_) - bits(first_)) + (other.index_ - index_);
    } else if constexpr (detail::is_iterator<T>) {
      return detail::items_between(first_, other.first_) + (other.index_ - index_);
    } else {
      return static_cast<std::int64_t>(other.first_ - first_) + (other.index_ - index_);
    }
  }

  T first_{};
  std::int64_t index_ = 0;
};

template <class T>
GAIT_DETAIL_GUIDE counting_iterator(T) -> counting_iterator<T>;

namespace no_adl {

/// Makes a `counting_iterator`.
template <class T>
GAIT_HOST_DEVICE constexpr counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
