#pragma once

// A follow-up is a kernel that works on the results of the one before it in its stream. Where it
// can be, it is started early and waits on the device, which hides the time that a start takes.
//
//   launch_follow_up(...)    as launch
//   admit_follow_up()        lets one start before this block has ended
//   await_earlier_kernel()   what each thread of a follow-up calls before it touches memory

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/follow_up.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/follow_up.hpp"
#endif
