#pragma once

#include "runtime.hpp"

// HIP starts a kernel only when the one before it has ended.

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

__device__ __forceinline__ void admit_dependents() {}
__device__ __forceinline__ void await_earlier_kernel() {}

template <class... Params>
status_t launch_dependent(void (*kernel)(Params...), launch_shape shape, stream_t stream,
                          Params... args) {
  return backend::launch(kernel, shape, stream, args...);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
