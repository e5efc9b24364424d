#pragma once

// `block_scan<T, X, Y, Z>::exclusive<OpTakesAnything>(storage, value, op, running, rank)` gives
// each thread the fold of `running` and the values before its own, and folds them all into
// `running`.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/block_scan.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/block_scan.hpp"
#endif
