#pragma once

// `with_scratch(bytes, stream, run)` calls `run(void*)` with memory for work on that stream.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/scratch.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/scratch.hpp"
#endif
