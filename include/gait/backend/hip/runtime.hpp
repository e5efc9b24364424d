#pragma once

#include <hip/hip_runtime.h>

namespace gait {

using stream_t = hipStream_t;
using status_t = hipError_t;
inline constexpr status_t success = hipSuccess;
inline constexpr status_t invalid_value = hipErrorInvalidValue;

namespace detail::backend {

/// HIP reports a launch only through the last error, so an earlier, uncollected one may show here.
template <class... Params>
status_t launch(void (*kernel)(Params...), dim3 grid, dim3 block, stream_t stream, Params... args) {
  hipLaunchKernelGGL(kernel, grid, block, 0, stream, args...);
  return hipGetLastError();
}

} // namespace detail::backend
} // namespace gait
