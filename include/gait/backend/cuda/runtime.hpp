#pragma once

#include "../status.hpp"

namespace gait::detail::backend {

inline status_t to_status(cudaError_t error) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return hipCUDAErrorTohipError(error);
#else
  return error;
#endif
}

inline status_t current_device(int& device) { return to_status(cudaGetDevice(&device)); }

/// Makes a `call` that no graph depends on. In the default mode, a capture on any stream forbids
/// such calls on every other, and is ended by them.
template <class Call>
status_t beside_any_capture(Call call) {
  auto mode = cudaStreamCaptureModeRelaxed;
  if (const auto error = cudaThreadExchangeStreamCaptureMode(&mode)) return to_status(error);
  const status_t error = call();
  static_cast<void>(cudaThreadExchangeStreamCaptureMode(&mode));
  return error;
}

/// Returns the launch's own error, and leaves any earlier one for its owner to collect.
template <class... Params>
status_t launch(void (*kernel)(Params...), dim3 grid, dim3 block, stream_t stream, Params... args) {
  void* addresses[] = {static_cast<void*>(&args)..., nullptr};
  return to_status(
      cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses, 0, stream));
}

} // namespace gait::detail::backend
