"""A CuPy kernel, compiled at run time, that reads the green channel of an image in wide tiles."""

from pathlib import Path

import cupy

INCLUDE = Path(__file__).resolve().parents[2] / "include"

SOURCE = """
#include <gait/gait.hpp>

struct to_unit_range {
  __device__ float operator()(unsigned char level) const { return level / 256.0F; }
};

extern "C" __global__ void read_green(const unsigned char* rgb, float* out, long long pixels) {
  const auto green = gait::make_strided_iterator<3>(rgb + 1);
  const auto levels = gait::make_transform_iterator(green, to_unit_range{});
  const long long first = blockIdx.x * 1024LL;
  const auto tile = gait::block_load<128, 8>(levels + first, pixels - first, 0.0F);
  gait::block_store<128>(out + first, tile, pixels - first);
}
"""


def main() -> None:
    read_green = cupy.RawKernel(SOURCE, "read_green", options=("-std=c++17", f"-I{INCLUDE}"))
    image = cupy.random.default_rng(1).integers(256, size=(1081, 1921, 3)).astype(cupy.uint8)
    green = cupy.empty(image.shape[:2], cupy.float32)

    blocks = (green.size + 1023) // 1024
    read_green((blocks,), (128,), (image, green, cupy.int64(green.size)))

    cupy.testing.assert_array_equal(green, image[:, :, 1] / cupy.float32(256))
    print("The kernel agrees with CuPy.")


if __name__ == "__main__":
    main()
