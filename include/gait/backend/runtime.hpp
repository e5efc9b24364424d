#pragma once

// Status codes, streams and kernel launches. Every header that needs a GPU includes this one.

#include "../config.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/runtime.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/runtime.hpp"
#else
#error                                                                                             \
    "This gait header needs nvcc or hipcc. A host compiler can use <gait/iterator.hpp> and <gait/tile.hpp>."
#endif
