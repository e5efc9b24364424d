#pragma once

// The blocks of a cooperative launch all run at once, so any may wait for any other.
//
//   count_cooperating(blocks, kernel, shape, stream)   how many a multiprocessor can have; 0 where
//                                                      there is no such launch
//   launch_cooperative(...)                            as launch
//   clear(memory, bytes, stream)                       zeros for the slots that they post to

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/cooperative_launch.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/cooperative_launch.hpp"
#endif
