#pragma once

// A dependent kernel works on the results of the one before it in its stream. Where it can be, it
// is started early and waits on the device, which hides the time that a start takes.
//
//   launch_dependent(...)    as launch
//   admit_dependents()       lets one start before this block has ended
//   await_earlier_kernel()   what each of its threads calls before it touches memory

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/dependent_launch.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/dependent_launch.hpp"
#endif
