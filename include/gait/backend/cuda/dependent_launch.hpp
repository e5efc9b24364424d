#pragma once

#include "runtime.hpp"

// This is programmatic dependent launch, which came with sm_90.

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

__device__ __forceinline__ void admit_dependents() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__device__ __forceinline__ void await_earlier_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

/// Whether the code that this device has for `kernel` waits. A new device may be running code for
/// an old one, which does not. Asking takes a twentieth of a short sum, so the answer is kept.
template <class... Params>
cudaError_t find_whether_it_waits(void (*kernel)(Params...), bool& waits) {
  static thread_local struct {
    void (*kernel)(Params...);
    int device;
    bool waits;
  } last{};

  int device = 0;
  if (const auto error = cudaGetDevice(&device)) return error;
  if (last.kernel != kernel || last.device != device) {
    cudaFuncAttributes code{};
    if (const auto error = cudaFuncGetAttributes(&code, kernel)) return error;
    last = {kernel, device, code.ptxVersion >= 90};
  }
  waits = last.waits;
  return cudaSuccess;
}

/// A capture gets a plain launch. An early one would make an edge with data, which tools that read
/// a graph with `cudaGraphGetEdges` refuse, and which a driver before 12.3 cannot record.
template <class... Params>
status_t launch_dependent(void (*kernel)(Params...), launch_shape shape, stream_t stream,
                          Params... args) {
  bool waits = false;
  auto capture = cudaStreamCaptureStatusNone;
  if (const auto error = backend::find_whether_it_waits(kernel, waits)) return to_status(error);
  if (const auto error = cudaStreamIsCapturing(stream, &capture)) return to_status(error);
  if (!waits || capture != cudaStreamCaptureStatusNone) {
    return backend::launch(kernel, shape, stream, args...);
  }
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{
      dim3(shape.blocks), dim3(shape.threads), shape.shared_bytes, stream, &early, 1};
  return to_status(cudaLaunchKernelEx(&config, kernel, args...));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
