#pragma once

// The vendor's reductions. Each folds its threads' values in their order.
//
//   block_reduce<Threads, OpTakesAnything>(value, op, valid)    for thread 0, of the first `valid`
//   block_allreduce<T, X, Y, Z>::of<OpTakesAnything>(storage, value, op, rank)   for every thread
//   group_reduce<Lanes, OpTakesAnything>(value, op)             for the first lane of a group

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/block_reduce.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/block_reduce.hpp"
#endif
