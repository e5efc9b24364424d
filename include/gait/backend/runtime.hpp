#pragma once

// Status codes, streams and kernel launches. Every header that needs a GPU includes this one.

#include <gait/config.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/runtime.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/runtime.hpp>
#else
#error "This gait header needs nvcc or hipcc. A host compiler can use <gait/iterator.hpp> and <gait/tile.hpp>."
#endif
