#pragma once

// The vendor's block discontinuity, with one order of arguments.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/block_flags.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/block_flags.hpp"
#endif
