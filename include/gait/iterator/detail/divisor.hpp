#pragma once

#include "../../backend/intrinsics.hpp"
#include "../../detail/std.hpp"

namespace gait::detail {

/// Divides by a fixed positive number with a multiplication and a shift, since GPUs have no integer
/// divider. With `2^shift >= d`, the multiplier is the least integer above `2^(63 + shift) / d`;
/// its error is too small to change the quotient of any dividend below 2^63.
class divisor {
public:
  divisor() = default;

  GAIT_HOST_DEVICE constexpr explicit divisor(std::int64_t value) {
    const auto d = static_cast<std::uint64_t>(value);
    while ((std::uint64_t{1} << shift_) < d) ++shift_;

    multiplier_ = power_of_two_over(63 + shift_, d) + 1;
  }

  /// `n / d`, rounded down.
  GAIT_HOST_DEVICE constexpr std::int64_t quotient(std::int64_t n) const {
    const std::int64_t sign = n >> 63; // For a negative n, the quotient is ~(~n / d).
    const auto product = high_product(multiplier_, 2 * static_cast<std::uint64_t>(n ^ sign));
    return static_cast<std::int64_t>(product >> shift_) ^ sign;
  }

  /// The same in two instructions, if `n` and `d` are below 2^31: half of the multiplier is enough.
  GAIT_HOST_DEVICE constexpr std::uint32_t short_quotient(std::uint32_t n) const {
    const std::uint32_t multiplier = static_cast<std::uint32_t>(multiplier_ >> 32) + 1;
    return static_cast<std::uint32_t>(std::uint64_t{n} * multiplier >> (31 + shift_));
  }

private:
  std::uint64_t multiplier_ = (std::uint64_t{1} << 63) + 1;
  int shift_ = 0;
};

} // namespace gait::detail
