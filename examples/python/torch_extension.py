"""PyTorch operators on the current stream: the sum of a crop where it lies, and an RMS norm."""

from pathlib import Path

import torch
from torch.utils.cpp_extension import load_inline

INCLUDE = Path(__file__).resolve().parents[2] / "include"

SOURCE = """
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAGuard.h>
#include <gait/gait.hpp>
#include <torch/library.h>

at::Tensor sum_of_crop(const at::Tensor& crop) {
  TORCH_CHECK(crop.is_cuda() && crop.dim() == 2 && crop.stride(1) == 1,
              "sum_of_crop needs a matrix on the GPU with consecutive items in each row.");
  const c10::cuda::CUDAGuard guard(crop.device());
  const auto items = gait::make_pitched_iterator(crop.const_data_ptr<float>(), crop.size(1),
                                                 crop.stride(0) * crop.element_size());
  at::Tensor sum = at::empty({}, crop.options().dtype(at::kDouble));
  C10_CUDA_CHECK(gait::reduce(items, sum.data_ptr<double>(), crop.numel(), gait::plus{}, 0.0,
                              c10::cuda::getCurrentCUDAStream()));
  return sum;
}

struct by_root_mean_square {
  template <class Row>
  __device__ void operator()(const Row& row) const {
    const auto square = [](float x, float) { return x * x; };
    const float mean = row.transform_reduce(square, gait::plus{}, 0.0f) / row.size();
    const float factor = rsqrtf(mean + 1e-6f);
    row.write([=](float x, float weight) { return x * factor * weight; });
  }
};

at::Tensor rms_norm(const at::Tensor& x, const at::Tensor& weights) {
  TORCH_CHECK(x.is_cuda() && x.dim() == 2 && x.is_contiguous() && weights.is_contiguous() &&
                  weights.device() == x.device() && weights.numel() == x.size(1),
              "rms_norm needs a contiguous matrix on the GPU, and a weight for each column.");
  const c10::cuda::CUDAGuard guard(x.device());
  const auto weight = gait::make_cycle_iterator(weights.const_data_ptr<at::Half>(), x.size(1));
  at::Tensor out = at::empty_like(x);
  C10_CUDA_CHECK(gait::transform_rows(gait::make_zip_iterator(x.const_data_ptr<at::Half>(), weight),
                                      out.data_ptr<at::Half>(), x.size(0), x.size(1),
                                      by_root_mean_square{}, c10::cuda::getCurrentCUDAStream()));
  return out;
}

TORCH_LIBRARY(example, library) {
  library.def("sum_of_crop", &sum_of_crop);
  library.def("rms_norm", &rms_norm);
}
"""


def main() -> None:
    load_inline(
        "example",
        cpp_sources=[],
        cuda_sources=SOURCE,
        extra_include_paths=[str(INCLUDE)],
        is_python_module=False,
        no_implicit_headers=True,
    )
    torch.manual_seed(1)
    with torch.cuda.stream(torch.cuda.Stream()):
        crop = torch.rand(4000, 4096, device="cuda")[100:3900, 7:4001]
        torch.testing.assert_close(torch.ops.example.sum_of_crop(crop), crop.double().sum())
        for width in (100, 4096, 200_001):
            x = torch.randn(50, width, device="cuda").half()
            weights = torch.randn(width, device="cuda").half()
            wanted = torch.nn.functional.rms_norm(x, [width], weights, eps=1e-6)
            torch.testing.assert_close(torch.ops.example.rms_norm(x, weights), wanted)
    print("The operators agree with PyTorch.")


if __name__ == "__main__":
    main()
