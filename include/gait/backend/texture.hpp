#pragma once

// Texture objects, and read-only loads where there are none.

#include <gait/backend/runtime.hpp>

#if GAIT_BACKEND_CUDA
#include <gait/backend/cuda/texture.hpp>
#elif GAIT_BACKEND_HIP
#include <gait/backend/hip/texture.hpp>
#endif
