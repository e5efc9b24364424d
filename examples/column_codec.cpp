// Stores a column of slowly changing numbers in 5 bits each, and gets it back. Each direction is
// one pass over memory.

#include <gait/gait.hpp>

#include "support/example.hpp"

/// 0, -1, 1, -2, ... become 0, 1, 2, 3, ..., so that a small step has few bits.
struct zigzag {
  GAIT_HOST_DEVICE std::uint8_t operator()(int step) const {
    return static_cast<std::uint8_t>(step < 0 ? -2 * step - 1 : 2 * step);
  }
};

struct unzigzag {
  GAIT_HOST_DEVICE int operator()(int code) const {
    return code % 2 != 0 ? -(code + 1) / 2 : code / 2;
  }
};

static bool example() {
  constexpr int count = 10'000;
  constexpr int start = 1'000'000;
  std::vector<int> numbers;
  for (int i = 0, number = start; i < count; ++i) numbers.push_back(number += i * i % 31 - 15);
  const gpu::buffer<int> column(numbers);
  const gpu::buffer<std::uint8_t> bytes(count * 5 / 8);
  const gpu::buffer<int> decoded(count);

  const auto codes = gait::make_packed_iterator<5, std::uint8_t>(bytes.begin());
  const auto steps = gait::make_transform_input_output_iterator(codes, unzigzag{}, zigzag{});
  gpu::check(gait::adjacent_difference_after(column.begin(), steps, count, gait::minus{}, start));
  gpu::check(gait::inclusive_scan(steps, decoded.begin(), count, gait::plus{}, start));

  // The first two steps are -15 and -14, whose codes are 11101 and 11011.
  return bytes.to_host()[0] == 0b011'11101 && decoded.to_host() == numbers;
}

int main() { return run_example(example); }
