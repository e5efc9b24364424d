#pragma once

// The vendor's block discontinuity, with one order of arguments.

#include <gait/backend/runtime.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/block_flags.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/block_flags.hpp>
#endif
