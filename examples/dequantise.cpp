// Turns int4 weights into floats, with one scale for each group of 128.

#include <gait/gait.hpp>

#include "support/example.hpp"

struct scaled {
  GAIT_HOST_DEVICE float operator()(int weight, float scale) const {
    return static_cast<float>(weight) * scale;
  }
};

static bool example() {
  constexpr int count = 10'000;
  constexpr int group = 128;

  // As in ONNX, the first of two weights is the low half of their byte.
  std::vector<std::uint8_t> bytes(count / 2);
  std::vector<float> scales(count / group + 1);
  std::vector<float> wanted(count);
  for (unsigned i = 0; i < count; ++i) {
    const int weight = static_cast<int>(i * i % 17 % 16) - 8;
    bytes[i / 2] |= static_cast<std::uint8_t>((weight & 15) << i % 2 * 4);
    if (i % group == 0) scales[i / group] = static_cast<float>(i + 1) / 64;
    wanted[i] = scaled{}(weight, scales[i / group]);
  }
  const gpu::buffer<std::uint8_t> packed(bytes);
  const gpu::buffer<float> group_scales(scales);
  const gpu::buffer<float> out(count);

  namespace views = gait::views;
  const auto weights = views::zip_transform(scaled{}, packed | views::packed<4, std::int8_t>(count),
                                            group_scales | views::repeat<group>());
  gpu::check(gait::copy(weights, gait::view(out)));

  return out.to_host() == wanted;
}

int main() { return run_example(example); }
