#pragma once

// Votes and shuffles within a warp.

#include <gait/backend/runtime.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/warp.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/warp.hpp>
#endif
