#pragma once

#include "facade.hpp"

namespace gait {

/// What a `discard_iterator` points to. Anything converts to it, and is forgotten.
struct discarded {
  discarded() = default;

  ///@{
  /// Each does nothing.
  template <class Item>
  GAIT_HOST_DEVICE constexpr discarded(const Item& /*item*/) {}

  template <class Item>
  GAIT_HOST_DEVICE constexpr discarded& operator=(const Item& /*item*/) {
    return *this;
  }

  template <class Item>
  GAIT_HOST_DEVICE constexpr const discarded& operator=(const Item& /*item*/) const {
    return *this;
  }
  ///@}
};

/// Drops what is written to it, and keeps count of its position. `Value` is its `value_type`, for
/// the few algorithms that compute in the type of their output.
///
///     auto nowhere = gait::make_discard_iterator();
///     auto kept = std::copy_if(first, last, nowhere, is_prime) - nowhere;
template <class Value = discarded>
class discard_iterator : public iterator_facade<discard_iterator<Value>, Value, discarded> {
public:
  discard_iterator() = default;
  /// Starts at position `index`.
  GAIT_HOST_DEVICE constexpr explicit discard_iterator(std::int64_t index) : index_(index) {}

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr discarded dereference() { return {}; }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const discard_iterator& other) const {
    return other.index_ - index_;
  }

  std::int64_t index_ = 0;
};

namespace no_adl {

/// Makes a `discard_iterator`, at position `index`.
template <class Value = discarded>
GAIT_HOST_DEVICE constexpr discard_iterator<Value> make_discard_iterator(std::int64_t index = 0) {
  return discard_iterator<Value>(index);
}

} // namespace no_adl
} // namespace gait
