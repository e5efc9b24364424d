// Folds with an operator from another file. No kernel may be bound to fewer registers than it has.

#include <gait/device.hpp>
#include <support/gpu.hpp>

#include <iostream>

__device__ int add_elsewhere(int a, int b);

namespace {

struct add {
  __device__ int operator()(int a, int b) const { return add_elsewhere(a, b); }
};

} // namespace

int main() try {
  if (!gpu::is_present()) return 0;
  constexpr int count = 1 << 20;
  const gpu::buffer<int> ones(std::vector<int>(count, 1));
  const gpu::buffer<int> sum(1);
  gpu::check(gait::reduce_rows(ones.begin(), sum.begin(), 1, count, add{}, 0));
  gpu::check(gait::inclusive_scan(ones.begin(), ones.begin(), count, add{}, 0));
  return sum.to_host()[0] == count && ones.to_host().back() == count ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
