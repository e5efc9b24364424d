#pragma once

// Votes and shuffles within a warp.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/warp.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/warp.hpp"
#endif
