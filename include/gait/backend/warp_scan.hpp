#pragma once

// The vendor's own folds across a logical warp:
//
//   warp_sum(number)   the sum of the numbers up to and including the lane's own
//   warp_max(number)   the greatest of all the lanes' numbers

#include "warp.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/warp_scan.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/warp_scan.hpp"
#endif
