// The macros that a GAIT_EXPECT condition may test.

#include <gait/config.hpp>

#if GAIT_BACKEND_CUDA
#include <cub/version.cuh>
#elif GAIT_BACKEND_HIP
#include <rocprim/rocprim_version.hpp>
#endif
