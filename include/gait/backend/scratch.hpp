#pragma once

// `with_scratch(bytes, stream, run)` calls `run(void*)` with memory that work on the stream may
// use.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/scratch.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/scratch.hpp"
#endif
