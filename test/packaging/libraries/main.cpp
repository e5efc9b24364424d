// Calls two libraries, behind a third that is built for another GPU.

#include <support/gpu.hpp>

#include <fstream>
#include <iostream>

extern "C" gait::status_t first(int* ones, float* sum, int count);
extern "C" gait::status_t second(int* ones, float* sum, int count);

#if defined(CUDART_VERSION) && CUDART_VERSION >= 12020
constexpr bool has_bounded_pools = true;
#else
constexpr bool has_bounded_pools = false;
#endif

/// The addresses that the process has reserved, in GiB, with pages of 4 KiB.
static long address_space() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages >> 18;
}

int main() try {
  if (!gpu::is_present()) {
    const char* required = std::getenv("GAIT_REQUIRE_GPU");
    return required != nullptr && *required == '1' ? 1 : 0;
  }
  constexpr int count = 1 << 20;
  for (auto* const library : {first, second, first}) {
    const gpu::buffer<int> ones(std::vector<int>(count, 1));
    const gpu::buffer<float> sum(std::vector<float>{0});
    const long before = address_space();
    gpu::check(library(ones.begin(), sum.begin(), count));
    if (has_bounded_pools && address_space() > before + 8)
      throw std::runtime_error("a pool has no bound");
    if (sum.to_host()[0] != 2 * count || ones.to_host().back() != count) return 1;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
