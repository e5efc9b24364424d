#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Kernel>
status_t count_cooperating(int& blocks, Kernel* kernel, launch_shape shape, stream_t /*stream*/) {
  int device = 0;
  if (const auto error = cudaGetDevice(&device)) return to_status(error);
  if (const auto error = cudaDeviceGetAttribute(&blocks, cudaDevAttrCooperativeLaunch, device))
    return to_status(error);
  if (blocks == 0) return success;
  return to_status(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, kernel, static_cast<int>(shape.threads), shape.shared_bytes));
}

template <class... Params>
status_t launch_cooperative(void (*kernel)(Params...), launch_shape shape, stream_t stream,
                            Params... args) {
  void* addresses[] = {static_cast<void*>(&args)...};
  return to_status(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel),
                                               dim3(shape.blocks), dim3(shape.threads), addresses,
                                               shape.shared_bytes, stream));
}

inline status_t clear(void* memory, std::size_t bytes, stream_t stream) {
  return to_status(cudaMemsetAsync(memory, 0, bytes, stream));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
