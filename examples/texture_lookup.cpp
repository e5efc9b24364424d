// Maps bytes to floats through a look-up table that is read by the texture unit.

#include <gait/gait.hpp>

#include "support/example.hpp"

static bool example() {
  std::vector<float> squares(256);
  for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = static_cast<float>(i * i);
  const gpu::buffer<float> table_memory(squares);
  gait::texture<float> table;
  gpu::check(table.bind(table_memory.begin(), table_memory.size()));

  const gpu::buffer<unsigned char> pixels(std::vector<unsigned char>{0, 3, 255, 16});
  const gpu::buffer<float> out(pixels.size());
  const auto looked_up = gait::make_permutation_iterator(table.begin(), pixels.begin());
  gpu::check(gait::copy(looked_up, out.begin(), pixels.size()));

  return out.to_host() == std::vector<float>{0, 9, 65025, 256};
}

int main() { return run_example(example); }
