#pragma once

// A gang is 32 neighbouring lanes: a warp on NVIDIA, and a wave or half of one on AMD. Code for a
// gang has one shape everywhere. Each lane of the gang must make each of these calls:
//
//   gang_shuffle(cell, lane)         the cell of that lane
//   gang_shuffle_up(cell, distance)  that of the lane so far before; its own if there is none
//   gang_vote(yes)                   a bit for each lane
//   gang_sum(number)                 the sum of the numbers up to and including its own
//   gang_max(number)                 the greatest of all the lanes' numbers
//   gang_uniform(value)              a number or a place in shared memory that all lanes have, in
//                                    a form that lets the compiler see so
//   sync_gang()                      lets the lanes see what the others wrote to shared memory
//
// For votes it also has `bit_count`, and the places of the `lowest_bit` and the `highest_bit` that
// are set, of which there must be one.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/gang.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/gang.hpp"
#endif
