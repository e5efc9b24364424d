#pragma once

#include "detail/sizes.hpp"
#include "facade.hpp"

namespace gait {

/// The numbers from 0 to `count - 1`, each once, in an order that follows from `seed` alone. It is
/// computed, and is the same on the host and on every device. It is not for cryptography.
///
///     auto order = gait::make_shuffle_iterator(count, 42);
///     auto shuffled = gait::make_permutation_iterator(items, order);
class shuffle_iterator : public iterator_facade<shuffle_iterator, std::int64_t, std::int64_t> {
public:
  shuffle_iterator() = default;
  /// The algorithms refuse a negative `count`.
  GAIT_HOST_DEVICE constexpr shuffle_iterator(std::int64_t count, std::uint64_t seed)
      : count_(count), key_(mixed(mixed(seed) + static_cast<std::uint64_t>(count))) {
    while (bits_ < 63 && (std::int64_t{1} << bits_) < count) ++bits_;
  }

private:
  friend iterator_access;
  friend detail::size_check;

  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  GAIT_HOST_DEVICE static constexpr std::uint64_t mixed(std::uint64_t x) {
    x = (x + golden_ratio) * golden_ratio;
    x = (x ^ x >> 32) * golden_ratio;
    return x ^ x >> 32;
  }

  /// The top `bits` of a hash of one half, which is another in each round.
  GAIT_HOST_DEVICE constexpr std::uint32_t noise(std::uint32_t half, int round, int bits) const {
    const std::uint64_t key = key_ * static_cast<std::uint64_t>(2 * round + 1);
    std::uint32_t x = (half ^ static_cast<std::uint32_t>(key >> 32)) * 0x9e3779b1U;
    x = ((x ^ x >> 15) + static_cast<std::uint32_t>(key)) * 0x7f4a7c15U;
    return x >> (32 - bits);
  }

  /// A permutation of the numbers of `bits_` bits: a Feistel network, of which each step can be
  /// undone.
  GAIT_HOST_DEVICE constexpr std::uint64_t scrambled(std::uint64_t x) const {
    const int low_bits = bits_ / 2;
    auto high = static_cast<std::uint32_t>(x >> low_bits);
    auto low = static_cast<std::uint32_t>(x) & ((1U << low_bits) - 1);
    for (int round = 0; round < 8; round += 2) {
      high ^= noise(low, round, bits_ - low_bits);
      low ^= noise(high, round + 1, low_bits);
    }
    return std::uint64_t{high} << low_bits | low;
  }

  /// Follows that permutation's cycle to the next number below the count. Outside the range, where
  /// an algorithm may look and not use what it sees, there may be none.
  GAIT_HOST_DEVICE constexpr std::int64_t dereference() const {
    GAIT_DETAIL_ASSERT(count_ > 0, "The count of a gait::shuffle_iterator must be positive.");
    if (index_ < 0 || index_ >= count_) return 0;
    std::uint64_t x = scrambled(static_cast<std::uint64_t>(index_));
    while (x >= static_cast<std::uint64_t>(count_)) x = scrambled(x);
    return static_cast<std::int64_t>(x);
  }

  GAIT_HOST_DEVICE constexpr detail::sizes check_sizes() const { return detail::of_extent(count_); }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const shuffle_iterator& other) const {
    return other.index_ - index_;
  }

  std::int64_t count_ = 0;
  std::uint64_t key_ = 0;
  std::int64_t index_ = 0;
  int bits_ = 6; ///< Fewer would favour some orders of a short range.
};

template <>
struct detail::has_sizes<shuffle_iterator> : std::true_type {};

namespace no_adl {

/// Makes a `shuffle_iterator`.
GAIT_HOST_DEVICE constexpr shuffle_iterator make_shuffle_iterator(std::int64_t count,
                                                                  std::uint64_t seed) {
  return {count, seed};
}

} // namespace no_adl
} // namespace gait
