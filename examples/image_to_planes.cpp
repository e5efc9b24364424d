// Crops an RGB image, and turns it into three planes of floats from -1 to 1.

#include <gait/gait.hpp>

#include "support/example.hpp"

struct normalised {
  GAIT_HOST_DEVICE float operator()(std::uint8_t level) const {
    return static_cast<float>(level - 128) / 128;
  }
};

static bool example() {
  constexpr int width = 320;
  constexpr int height = 240;
  constexpr int side = 224;
  constexpr int corner = 3 * (8 * width + 48);

  std::vector<std::uint8_t> rgb(3 * width * height);
  for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = static_cast<std::uint8_t>(i * i % 251);
  const gpu::buffer<std::uint8_t> image(rgb);
  const gpu::buffer<float> planes(3 * side * side);

  // For each channel, each row and each column of the crop.
  const auto crop = image | gait::views::layout({3, side, side}, {1, 3 * width, 3}, corner);
  gpu::check(gait::copy(crop | gait::views::transform(normalised{}), gait::view(planes)));

  std::vector<float> wanted;
  for (unsigned channel = 0; channel < 3; ++channel) {
    for (unsigned pixel = 0; pixel < side * side; ++pixel) {
      wanted.push_back(
          normalised{}(rgb[corner + 3 * (pixel / side * width + pixel % side) + channel]));
    }
  }
  return planes.to_host() == wanted;
}

int main() { return run_example(example); }
