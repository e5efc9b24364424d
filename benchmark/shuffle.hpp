#pragma once

#include "harness.hpp"

namespace bench {

inline constexpr int shuffled_count = 1 << 27;

struct scramble {
  __device__ void operator()(std::int64_t i) const {
    auto x = static_cast<unsigned>(i);
    for (int round = 0; round < 3; ++round) {
      x = (x * 0x2c1b3c6dU + 12345U) & (shuffled_count - 1);
      x ^= x >> 13;
    }
    indices[i] = x;
  }
  unsigned* indices;
};

/// Each number below `shuffled_count` once, in device memory, in no order.
inline const unsigned* shuffled_indices() {
  static const unsigned* const indices = [] {
    auto* const memory = static_cast<unsigned*>(gpu::allocate(sizeof(unsigned) * shuffled_count));
    gpu::for_each(shuffled_count, scramble{memory});
    return memory;
  }();
  return indices;
}

} // namespace bench
