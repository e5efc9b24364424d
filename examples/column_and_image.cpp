// Sums one column of a matrix, and packs the rows of an image that has padding.

#include <gait/gait.hpp>

#include "support/example.hpp"

static bool example() {
  constexpr int rows = 3;
  constexpr int columns = 4;
  const gpu::buffer<int> matrix(std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});

  const gpu::buffer<int> sum(1);
  const auto third_column = gait::make_strided_iterator(matrix.begin() + 2, columns);
  gpu::check(gait::reduce(third_column, sum.begin(), rows, gait::plus{}, 0));

  // The same memory, as an image that is three items wide.
  const gpu::buffer<int> packed(9);
  const auto image = gait::make_pitched_iterator(matrix.begin(), 3, columns * sizeof(int));
  gpu::check(gait::copy(image, packed.begin(), packed.size()));

  return sum.to_host()[0] == 2 + 6 + 10 &&
         packed.to_host() == std::vector{0, 1, 2, 4, 5, 6, 8, 9, 10};
}

int main() { return run_example(example); }
