// Usage: run_time_kernel -std=c++17 -IDIRECTORY...
// Compiles a kernel while it runs, and passes it an iterator that the host made. The directories
// are gait's, and those of the vendor's headers.

#include <gait/iterator.hpp>

#include "../support/run_time_kernel.hpp"
#include "support/example.hpp"

constexpr const char* source = R"(
  #include <gait/gait.hpp>

  using green_iterator = gait::strided_iterator<gait::pitched_iterator<const unsigned char>, 3>;

  struct brighten {
    __device__ int operator()(int level) const { return GAIN * level; }
  };

  extern "C" __global__ void brighten_green(green_iterator green, int* out, int count) {
    const auto brighter = gait::make_transform_iterator(green, brighten{});
    gait::block_store<64>(out, gait::block_load<64, 16>(brighter, count, 0), count);
  }
)";

static bool example(const std::vector<std::string>& options) {
  constexpr int width = 100;
  constexpr int height = 9;
  constexpr int pitch = 320;
  std::vector<unsigned char> pixels(height * pitch);
  std::vector<int> expected;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = static_cast<unsigned char>(i % 251);
    if (i % pitch < 3 * width && i % pitch % 3 == 1) expected.push_back(5 * pixels[i]);
  }

  const gpu::buffer<unsigned char> image(pixels);
  const gpu::buffer<int> out(width * height);
  const auto rows = gait::pitched_iterator<const unsigned char>(image.begin(), 3 * width, pitch);
  gpu::compile_and_run(std::string("#define GAIN 5") + source, options, "brighten_green", 64,
                       gait::make_strided_iterator<3>(rows + 1), out.begin(), width * height);
  return out.to_host() == expected;
}

int main(int count, char** words) {
  return run_example([&] { return example({words + 1, words + count}); });
}
