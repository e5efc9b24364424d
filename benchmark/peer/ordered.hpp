#pragma once

#include <gait/config.hpp>

#if GAIT_BACKEND_CUDA
#include "cccl_ordered.hpp"
#else
#include "rocprim_ordered.hpp"
#endif
