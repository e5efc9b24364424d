#pragma once

#include <cuda_runtime.h>

#if defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_runtime.h>
#endif

namespace gait {

using stream_t = cudaStream_t;

// HIP on NVIDIA shares CUDA's streams, and has error codes of its own.
#if defined(__HIP_PLATFORM_NVIDIA__)
using status_t = hipError_t;
inline constexpr status_t success = hipSuccess;
inline constexpr status_t invalid_value = hipErrorInvalidValue;
#else
using status_t = cudaError_t;
inline constexpr status_t success = cudaSuccess;
inline constexpr status_t invalid_value = cudaErrorInvalidValue;
#endif

namespace detail::backend {

inline status_t to_status(cudaError_t error) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return hipCUDAErrorTohipError(error);
#else
  return error;
#endif
}

/// Makes a `call` that no graph depends on. In the default mode, a capture on any stream forbids
/// such calls on every other, and is ended by them.
template <class Call>
status_t beside_any_capture(Call call) {
  auto mode = cudaStreamCaptureModeRelaxed;
  if (const auto error = cudaThreadExchangeStreamCaptureMode(&mode)) return to_status(error);
  const cudaError_t error = call();
  static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode));
  return to_status(error);
}

/// Returns the launch's own error, and leaves any earlier one for its owner to collect.
template <class... Params>
status_t launch(void (*kernel)(Params...), dim3 grid, dim3 block, stream_t stream, Params... args) {
  void* addresses[] = {static_cast<void*>(&args)..., nullptr};
  return to_status(
      cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses, 0, stream));
}

} // namespace detail::backend
} // namespace gait
