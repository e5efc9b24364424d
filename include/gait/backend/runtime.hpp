#pragma once

// Kernel launches, the size of the device, and calls that are safe during a capture.

#include "kernel.hpp"

#if !GAIT_HAS_HOST
#error                                                                                             \
    "This gait header is for the host, so NVRTC and hipRTC cannot use it. Include <gait/gait.hpp>."
#elif GAIT_BACKEND_CUDA
#include "cuda/runtime.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/runtime.hpp"
#endif
