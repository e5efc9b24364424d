// Drops the nulls from a slice of an Arrow column, by its validity bitmap.

#include <gait/gait.hpp>

#include "support/example.hpp"

static bool example() {
  // Arrow keeps slot j in bit j % 8 of byte j / 8. A slice has an offset into both buffers.
  const gpu::buffer<int> values(std::vector{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110});
  const gpu::buffer<std::uint8_t> bitmap(std::vector<std::uint8_t>{0b1010'1011, 0b0000'1101});
  constexpr int offset = 3;
  constexpr int length = 8;

  const gpu::buffer<int> out(length);
  const gpu::buffer<std::size_t> kept(1);
  const auto is_valid = gait::make_packed_iterator<1, bool>(bitmap.begin(), offset);
  gpu::check(
      gait::select_flagged(values.begin() + offset, is_valid, out.begin(), kept.begin(), length));

  std::vector<int> valid = out.to_host();
  valid.resize(kept.to_host()[0]);
  return valid == std::vector{30, 50, 70, 80, 100};
}

int main() { return run_example(example); }
