#pragma once

// The vendor's block reduction.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/block_reduce.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/block_reduce.hpp"
#endif
