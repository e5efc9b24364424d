"""A PyTorch operator that sums a crop of a matrix where it lies, on the current stream."""

from pathlib import Path

import torch
from torch.utils.cpp_extension import load_inline

INCLUDE = Path(__file__).resolve().parents[2] / "include"

SOURCE = """
#include <ATen/ops/empty.h>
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

TORCH_LIBRARY(example, library) { library.def("sum_of_crop", &sum_of_crop); }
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
    print("The operator agrees with PyTorch.")


if __name__ == "__main__":
    main()
