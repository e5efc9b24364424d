#pragma once

// Stream-ordered scratch memory.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/scratch.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/scratch.hpp"
#endif
