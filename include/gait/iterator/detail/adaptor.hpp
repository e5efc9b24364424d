#pragma once

#include "../facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// An iterator that moves in step with one base. `Derived` may replace `dereference`.
template <class Derived, class Base, class Value = value_t<Base>,
          class Reference = reference_t<Base>, class Category = category_t<Base>,
          class Difference = std::int64_t>
class adaptor : public iterator_facade<Derived, Value, Reference, Category, Difference> {
public:
  adaptor() = default;
  GAIT_HOST_DEVICE constexpr explicit adaptor(const Base& base) : base_(base) {}

  GAIT_HOST_DEVICE constexpr const Base& base() const { return base_; }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE constexpr Reference dereference() const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    return *base_;
  }
  GAIT_HOST_DEVICE constexpr void increment() { ++base_; }
  GAIT_HOST_DEVICE constexpr void decrement() { detail::step_back(base_); }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { detail::move_by(base_, n); }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const adaptor& other) const {
    return detail::items_between(base_, other.base_);
  }
  GAIT_HOST_DEVICE constexpr bool equals(const adaptor& other) const {
    return detail::same_place(base_, other.base_);
  }

  Base base_{};
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
