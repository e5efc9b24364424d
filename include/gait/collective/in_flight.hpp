#pragma once

#include "../backend/kernel.hpp"
#include "../tile/load.hpp"

// Memory is busy only if each thread has several tiles on their way. Loads overlap only if no
// branch is between them, so a thread starts all its fetches before it finishes any, and one that
// it has no use for reads another tile again.

#if GAIT_HAS_GPU
namespace gait::detail {

/// How many tiles of `items` fit so many `registers`: from 1 to `most`.
GAIT_HOST_DEVICE constexpr int tiles_in_flight(profile source, int items, int registers, int most) {
  return clamp(registers / tile_registers(source, items), 1, most);
}

/// The fetches that `start(0)` to `start(Count - 1)` begin.
template <int Count, class Start>
__device__ __forceinline__ auto start_all(Start start) {
  return detail::make_array<decltype(start(0)), Count>(start);
}

/// Starts on the tiles `first`, `first + step`, and so on, with `last` in place of any after it.
/// Each must have a further tile of the range on both sides.
template <int Count, int N, class Node>
__device__ __forceinline__ auto fetch_tiles(const Node& source, int first, int step, int last) {
  return detail::start_all<Count>([&](int k) {
    const auto tile = static_cast<unsigned>(lesser(first + k * step, last));
    return detail::moved(source, tile * N).template fetch<N>(true);
  });
}

/// Calls `visit(k, items)` for the first `wanted` fetches, in their order.
template <class Pending, int Count, class Visit>
__device__ __forceinline__ void finish_each(array<Pending, Count>& pending, int wanted,
                                            Visit visit) {
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Count; ++k) {
    if (k < wanted) visit(k, pending[k]());
  }
}

} // namespace gait::detail
#endif
