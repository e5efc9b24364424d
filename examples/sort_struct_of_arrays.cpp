// Sorts three arrays together by one of them, through a zip.

#include <gait/iterator.hpp>

#include "support/algorithms.hpp"
#include "support/example.hpp"

using particle = gait::tuple<int, float, char>;

struct by_cell {
  GAIT_HOST_DEVICE bool operator()(const particle& a, const particle& b) const {
    return gait::get<0>(a) < gait::get<0>(b);
  }
};

static bool example() {
  const gpu::buffer<int> cells(std::vector{3, 1, 2});
  const gpu::buffer<float> masses(std::vector{0.3F, 0.1F, 0.2F});
  const gpu::buffer<char> kinds(std::vector{'c', 'a', 'b'});

  gpu::sort(gait::make_zip_iterator(cells.begin(), masses.begin(), kinds.begin()), 3, by_cell{});

  return cells.to_host() == std::vector{1, 2, 3} &&
         masses.to_host() == std::vector{0.1F, 0.2F, 0.3F} &&
         kinds.to_host() == std::vector{'a', 'b', 'c'};
}

int main() { return run_example(example); }
