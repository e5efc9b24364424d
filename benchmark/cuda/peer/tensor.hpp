#pragma once

#include "../../tasks/tensor.hpp"

#include <cublas_v2.h>

#if __has_include(<cuda/experimental/copy.cuh>)
#include <cuda/experimental/copy.cuh>
#include <cuda/mdspan>
#endif

namespace bench::peer {

inline cublasHandle_t cublas() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error("cuBLAS did not start");
  }
  return handle;
}

/// If the view is a transposed matrix. cuBLAS knows only floats.
template <class T>
void time_geam(job& each, const T* array, const tensor& view, T* out) {
  const std::vector<axis> axes = view.coalesced();
  if (axes.size() != 2 || axes[0].stride != 1 || axes[1].stride < axes[0].extent) return;
  each.time("geam", [&] {
    const T one = 1;
    const T zero = 0;
    const int width = axes[1].extent;
    const auto call = [&](auto geam) {
      return geam(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, width, axes[0].extent, &one,
                  array + view.origin, axes[1].stride, &zero, out, width, out, width);
    };
    const cublasStatus_t status =
        call(std::get<sizeof(T) / 8>(std::pair(&cublasSgeam, &cublasDgeam)));
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
    return gait::success;
  });
}

/// Times the vendor's copies of a view to a dense array.
template <int Rank, class T>
void time_tensor_copies([[maybe_unused]] job& each, [[maybe_unused]] const T* array,
                        [[maybe_unused]] const tensor& view, [[maybe_unused]] T* out) {
  if constexpr (is_first_run && std::is_floating_point_v<T>) time_geam(each, array, view, out);
#if __has_include(<cuda/experimental/copy.cuh>)
  using extents = cuda::std::dextents<int, Rank>;
  using mapping = cuda::layout_stride_relaxed::mapping<extents>;
  cuda::std::array<int, Rank> sizes{};
  cuda::std::array<int, Rank> strides{};
  for (std::size_t k = 0; k < Rank; ++k) {
    sizes[k] = view.axes[k].extent;
    strides[k] = view.axes[k].stride;
  }
  const cuda::device_mdspan<const T, extents, cuda::layout_stride_relaxed> from(
      array, mapping(extents(sizes), typename mapping::strides_type(strides), view.origin));
  const cuda::device_mdspan<T, extents> to(out, extents(sizes));
  each.time("experimental::copy", [&] {
    cuda::experimental::copy(from, to, cuda::stream_ref(cudaStream_t{}));
    return gait::success;
  });
#endif
}

} // namespace bench::peer
