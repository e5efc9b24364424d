#pragma once

// Making and destroying texture objects.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/texture.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/texture.hpp"
#endif
