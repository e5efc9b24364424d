#pragma once

#include "../launch_shape.hpp"
#include "../status.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// How many threads a kernel's launch bounds may ask to have on a multiprocessor. With separate
/// compilation none, as a function in another file may need any number of registers.
#if defined(__CUDACC_RDC__)
inline constexpr int resident_threads = 0;
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
inline constexpr int resident_threads = 1024;
#else
inline constexpr int resident_threads = 1536;
#endif

/// The largest block that a kernel's launch bounds may allow, for the same reason.
inline constexpr int max_block_threads = resident_threads > 0 ? 1024 : 256;

/// The shared memory that a thread may have, if enough of them are to fit a multiprocessor.
inline constexpr int shared_bytes_for_a_thread = 352;

inline status_t to_status(cudaError_t error) {
#if defined(__HIP_PLATFORM_NVIDIA__)
  return hipCUDAErrorTohipError(error);
#else
  return error;
#endif
}

/// CUDA refuses a launch on another device's stream.
inline status_t measure_device(device_size& size, stream_t /*stream*/) {
  int device = 0;
  status_t error = to_status(cudaGetDevice(&device));
  const auto ask = [&](int& value, cudaDeviceAttr attribute) {
    if (error == success) error = to_status(cudaDeviceGetAttribute(&value, attribute, device));
  };
  ask(size.multiprocessors, cudaDevAttrMultiProcessorCount);
  ask(size.shared_bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  ask(size.block_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin);
  return error;
}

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

/// A launch with over 48 KiB of shared memory needs leave. That holds for other threads' launches
/// too, so each kernel always asks for the same amount: the `most` that it ever has.
template <class Kernel>
status_t allow_shared_bytes(Kernel* kernel, std::size_t bytes, int most = 64 << 10) {
  if (bytes <= 48 << 10) return success;
  return to_status(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
}

/// Returns the launch's own error, and leaves any earlier one for its owner to collect.
template <class... Params>
status_t launch(void (*kernel)(Params...), launch_shape shape, stream_t stream, Params... args) {
  void* addresses[] = {static_cast<void*>(&args)..., nullptr};
  return to_status(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), dim3(shape.blocks),
                                    dim3(shape.threads), addresses, shape.shared_bytes, stream));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
