#pragma once

// The vendor's own library, behind one interface. Counts are `int`, at which it is quickest.

#include <gait/config.hpp>

#if GAIT_BACKEND_CUDA
#include "cccl.hpp"
#else
#include "rocprim.hpp"
#endif
