#pragma once

// What kernels need of memory besides plain loads and stores:
//
//   dynamic_shared_memory()        the bytes that the launch asked for, aligned to a line
//   post(pair, values), peek(pair) a store and a load of two aligned 64-bit numbers, which other
//                                  blocks see while they run. Each number arrives whole.
//   pause()                        lets others work while a thread waits for a post
//   await(cells)                   holds back the barriers and stores that follow, until every read
//                                  behind the cells has ended
//   word_copies{shared, memory}    a thread's copies of aligned words from global to shared memory.
//                                  It may `start(to, from)` any number, at those bytes of the two,
//                                  and must then `finish()`.
//   await_word_copies()            waits until those of this thread have arrived

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/memory.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/memory.hpp"
#endif
