#pragma once

#include "divisor.hpp"
#include "sizes.hpp"

namespace gait {

/// The template argument of a repeat, a cycle or a row gather whose length is given at run time.
inline constexpr std::int64_t dynamic_length = -INT64_MAX;

namespace detail {

/// A number of items to divide by. A quotient is rounded down.
template <std::int64_t Length>
struct period {
  GAIT_HOST_DEVICE static constexpr std::int64_t value() { return Length; }

  GAIT_HOST_DEVICE static constexpr std::int64_t quotient(std::int64_t n) {
    const std::int64_t sign = n >> 63;
    constexpr auto length = static_cast<std::uint64_t>(Length > 0 ? Length : 1);
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(n ^ sign) / length) ^ sign;
  }

  GAIT_HOST_DEVICE static constexpr std::uint32_t short_quotient(std::uint32_t n) {
    return n / static_cast<std::uint32_t>(clamp<std::int64_t>(Length, 1, INT32_MAX));
  }
};

template <>
struct period<dynamic_length> {
  period() = default;
  GAIT_HOST_DEVICE constexpr explicit period(std::int64_t length)
      : length_(length), by_length_(greater<std::int64_t>(length, 1)) {}

  GAIT_HOST_DEVICE constexpr period(std::int64_t length, const divisor& by_length)
      : length_(length), by_length_(by_length) {}

  GAIT_HOST_DEVICE constexpr std::int64_t value() const { return length_; }
  GAIT_HOST_DEVICE constexpr std::uint32_t short_quotient(std::uint32_t n) const {
    return by_length_.short_quotient(n);
  }
  GAIT_HOST_DEVICE constexpr std::int64_t quotient(std::int64_t n) const {
    return by_length_.quotient(n);
  }

private:
  std::int64_t length_ = 1;
  divisor by_length_;
};

template <std::int64_t Length>
GAIT_HOST_DEVICE constexpr sizes of_period(const period<Length>& length) {
  return length.value() > 0 ? sizes::valid : sizes::invalid;
}

} // namespace detail
} // namespace gait
