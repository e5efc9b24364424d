#pragma once

// The vendor's block reduction.

#include <gait/backend/runtime.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/block_reduce.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/block_reduce.hpp>
#endif
