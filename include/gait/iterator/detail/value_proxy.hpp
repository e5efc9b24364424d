#pragma once

#include "traits.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Stands for an item that has no address: `Place` has `read()` and `write(value)`. Assignment
/// writes through, even to a const one, and never rebinds.
template <class Value, class Place>
class value_proxy {
public:
  using value_type = Value;

  GAIT_HOST_DEVICE constexpr explicit value_proxy(const Place& place) : place_(place) {}
  value_proxy(const value_proxy&) = default;

  GAIT_HOST_DEVICE constexpr operator Value() const { return place_.read(); }

  GAIT_HOST_DEVICE constexpr const value_proxy& operator=(const Value& value) const {
    place_.write(value);
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment, cert-oop54-cpp): it reads before it writes.
  GAIT_HOST_DEVICE constexpr const value_proxy& operator=(const value_proxy& other) const {
    place_.write(other.place_.read());
    return *this;
  }

  /// Swaps the items. By value, since `*it` is a temporary.
  template <class = void> // A template may be constexpr whether or not its place is.
  GAIT_HOST_DEVICE friend constexpr void swap(value_proxy a, value_proxy b) {
    const Value spare = a;
    a = b;
    b = spare;
  }

private:
  Place place_;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
