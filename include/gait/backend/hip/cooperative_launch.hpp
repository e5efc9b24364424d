#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Not every ROCm records such a launch in a capture, and the count is for the current device.
template <class Kernel>
status_t count_cooperating(int& blocks, Kernel* kernel, launch_shape shape, stream_t stream) {
  blocks = 0;
  int device = 0;
  int current = 0;
  auto capture = hipStreamCaptureStatusNone;
  if (const status_t error = find_device(device, stream)) return error;
  if (const status_t error = hipGetDevice(&current)) return error;
  if (const status_t error = hipStreamIsCapturing(stream, &capture)) return error;
  if (device != current || capture != hipStreamCaptureStatusNone) return success;
  if (const status_t error =
          hipDeviceGetAttribute(&blocks, hipDeviceAttributeCooperativeLaunch, device))
    return error;
  if (blocks == 0) return success;
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, reinterpret_cast<const void*>(kernel), static_cast<int>(shape.threads),
      shape.shared_bytes);
}

template <class... Params>
status_t launch_cooperative(void (*kernel)(Params...), launch_shape shape, stream_t stream,
                            Params... args) {
  void* addresses[] = {static_cast<void*>(&args)...};
  return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), dim3(shape.blocks),
                                    dim3(shape.threads), addresses,
                                    static_cast<unsigned>(shape.shared_bytes), stream);
}

inline status_t clear(void* memory, std::size_t bytes, stream_t stream) {
  return hipMemsetAsync(memory, 0, bytes, stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
