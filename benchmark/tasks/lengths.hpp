#pragma once

// The offsets of segments of random lengths.

#include "../harness/reference.hpp"

#include <gait/functional.hpp>

namespace bench {

enum class spread { equal, uneven, heavy_tailed, mostly_empty };

struct random_length {
  std::string name() const {
    const char* const spreads[] = {"equal", "uneven", "heavy-tailed", "mostly empty"};
    return text(spreads[static_cast<int>(kind)], " segments of about ", mean);
  }

  __device__ int operator()(int segment) const {
    const float draw = static_cast<float>((scrambled(segment, seed) >> 40) + 1) / (1 << 24);
    const auto typical = static_cast<float>(mean);
    switch (kind) {
    case spread::uneven:
      return static_cast<int>(rintf(2 * typical * draw));
    case spread::heavy_tailed: // Pareto's distribution, of shape 1.2.
      return static_cast<int>(fminf(rintf(0.18F * typical * powf(draw, -1 / 1.2F)), 1 << 19));
    case spread::mostly_empty:
      return draw < 0.1F ? static_cast<int>(200 * typical * draw) + 1 : 0;
    default:
      return mean;
    }
  }

  spread kind;
  int mean;
  u64 seed;
};

/// The draws of a case take the spreads in turn.
inline random_length draw_lengths(job& each) {
  return {static_cast<spread>(each.draw % 4), each.roll.log_uniform(4, 4096), each.roll.bits()};
}

struct segments {
  /// As many as have about `items` items. Their offsets count as read.
  segments(job& each, int items, random_length length) : count(items / length.mean + 1) {
    int* const all = each.workspace<int>(count + 1);
    reference::scan(each, count + 1, length, gait::plus{}, 0,
                    reference::keep_fold<int, false>{all});
    each.traffic += int64_t{count} * int{sizeof(int)};
    offsets = all;
    total = from_device(all + count);
    longest = reference::fold(each, count, length, gait::maximum{}, 0);
  }

  __host__ __device__ reference::bounds operator()(int segment) const {
    return {offsets[segment], offsets[segment + 1]};
  }

  int count;
  const int* offsets;
  int total;
  int longest;
};

} // namespace bench
