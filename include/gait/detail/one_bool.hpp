#pragma once

#include "structured_bindings.hpp"

#if GAIT_DETAIL_SPILLS_ONE_BOOL
/// Like any other array, but for a second member, which keeps it in a register.
template <>
struct gait::array<bool, 1> {
  using value_type = bool;

  union {
    bool items[1];
    unsigned char unused;
  };

  GAIT_HOST_DEVICE static constexpr int size() { return 1; }
  GAIT_HOST_DEVICE constexpr bool& operator[](std::ptrdiff_t i) { return items[i]; }
  GAIT_HOST_DEVICE constexpr const bool& operator[](std::ptrdiff_t i) const { return items[i]; }
  GAIT_HOST_DEVICE constexpr bool* data() { return items; }
  GAIT_HOST_DEVICE constexpr const bool* data() const { return items; }
  GAIT_HOST_DEVICE constexpr bool* begin() { return items; }
  GAIT_HOST_DEVICE constexpr const bool* begin() const { return items; }
  GAIT_HOST_DEVICE constexpr bool* end() { return items + 1; }
  GAIT_HOST_DEVICE constexpr const bool* end() const { return items + 1; }

  template <std::size_t I>
  GAIT_HOST_DEVICE constexpr bool& get() & {
    return items[I];
  }
  template <std::size_t I>
  GAIT_HOST_DEVICE constexpr const bool& get() const& {
    return items[I];
  }
  template <std::size_t I>
  GAIT_HOST_DEVICE constexpr bool&& get() && {
    return std::move(items[I]);
  }
};
#endif
