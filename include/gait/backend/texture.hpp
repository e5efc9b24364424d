#pragma once

// Texture objects, and read-only loads where there are none.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/texture.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/texture.hpp"
#endif
