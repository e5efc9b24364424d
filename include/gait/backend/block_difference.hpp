#pragma once

// The vendor's block adjacent difference, with one order of arguments.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/block_difference.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/block_difference.hpp"
#endif
