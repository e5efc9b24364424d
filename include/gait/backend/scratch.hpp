#pragma once

// Stream-ordered scratch memory.

#include <gait/backend/runtime.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/scratch.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/scratch.hpp>
#endif
