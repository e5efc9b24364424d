#pragma once

// A logical warp is the `warp_lanes` neighbouring threads that one shuffle reaches. Only device
// code may use that number: the host's pass of hipcc does not know it. Each lane must make each
// call:
//
//   shuffle(cell, lane)            the cell of that lane
//   shuffle_up(cell, distance)     that of the lane so far before; its own if there is none
//   shuffle_down(cell, distance)   likewise, after
//   shuffle_xor(cell, bits)        that of the lane whose number differs in those bits
//   vote(yes)                      a `lane_mask`, with a bit for each lane
//   uniform(value)                 a number or a place in shared memory that all lanes have, in a
//                                  form that lets the compiler see so
//   sync_warp()                    lets the lanes see what the others wrote to shared memory
//
// A group is so many neighbouring `lanes`, a power of two, from a multiple of that. Only its own
// lanes need make these calls:
//
//   shuffle_xor_in_group(cell, bits, lanes), first_in_group(cell, lanes)
//   may_shuffle_as_warp()          whether the groups that are here may use the calls above
//   instead,
//                                  which is quicker
//
// For masks it also has `bit_count`, and the places of the `lowest_bit` and the `highest_bit` that
// are set, of which there must be one.

#include "kernel.hpp"

#if GAIT_BACKEND_CUDA
#include "cuda/warp.hpp"
#elif GAIT_BACKEND_HIP
#include "hip/warp.hpp"
#endif
