#pragma once

// Reading a texture object, and read-only loads where there is none.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/texel.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/texel.hpp"
#endif
