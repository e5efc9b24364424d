#pragma once

// Draws at run time. They use none of the standard's distributions, so that a seed gives the same
// jobs with any library.

#include <gait/config.hpp>

#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace bench {

/// 64 bits that look random.
GAIT_HOST_DEVICE constexpr std::uint64_t scrambled(std::int64_t i, std::uint64_t seed) {
  std::uint64_t x = (static_cast<std::uint64_t>(i) + 1) * 0x9e3779b97f4a7c15U ^ seed;
  x = (x ^ x >> 31) * 0xd6e8feb86659fd93U;
  x = (x ^ x >> 29) * 0x2545f4914f6cdd1dU;
  return x ^ x >> 32;
}

class dice {
public:
  explicit dice(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return scrambled(throws_++, seed_); }

  /// From `low` to `high`, both included.
  int between(int low, int high) {
    return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1));
  }

  bool chance(int percent) { return between(1, 100) <= percent; }

  int one_of(std::initializer_list<int> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }

  /// As likely in each octave from `low` to `high`.
  int log_uniform(int low, int high) {
    const double ratio = static_cast<double>(high) / low;
    return static_cast<int>(std::lround(low * std::pow(ratio, between(0, 1 << 20) / 0x1p20)));
  }

  /// A size such as programs have: a familiar one, a power of two, or any other.
  int extent(int low, int high) {
    for (;;) {
      const int kind = between(0, 3);
      const int size = kind == 0   ? one_of({3, 3, 7, 28, 100, 197, 768, 128256})
                       : kind == 1 ? 1 << between(1, 20)
                                   : log_uniform(low, high);
      if (low <= size && size <= high) return size;
    }
  }

private:
  std::uint64_t seed_;
  std::int64_t throws_ = 0;
};

} // namespace bench
