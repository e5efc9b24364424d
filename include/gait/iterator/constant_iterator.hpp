#pragma once

#include "facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// The same value at every position. Only positions take part in comparisons and distances.
///
///     auto ones = gait::make_constant_iterator(1);
///     std::copy(ones, ones + count, out);
template <class T>
class constant_iterator : public iterator_facade<constant_iterator<T>, T, detail::computed_t<T>> {
public:
  constant_iterator() = default;
  /// Starts at position `index`.
  GAIT_HOST_DEVICE constexpr explicit constant_iterator(T value, std::int64_t index = 0)
      : value_(std::move(value)), index_(index) {}

private:
  friend iterator_access;

  GAIT_HOST_DEVICE constexpr detail::computed_t<T> dereference() const { return value_; }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const constant_iterator& other) const {
    return other.index_ - index_;
  }

  T value_{};
  std::int64_t index_ = 0;
};

template <class T>
GAIT_DETAIL_GUIDE constant_iterator(T) -> constant_iterator<T>;

namespace no_adl {

/// Makes a `constant_iterator`, at position `index`.
template <class T>
GAIT_HOST_DEVICE constexpr constant_iterator<T> make_constant_iterator(T value,
                                                                       std::int64_t index = 0) {
  return constant_iterator<T>(std::move(value), index);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
