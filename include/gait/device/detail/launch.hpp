#pragma once

#include "../../backend/runtime.hpp"
#include "../../tile/load.hpp"
#include "../../tile/store.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

inline constexpr int block_threads = 256;

/// The largest power of two of items, of `item_bytes` each, that fits in `bytes`; at least one.
constexpr int items_within(int bytes, int item_bytes) {
  int items = 1;
  while (2 * items * item_bytes <= bytes) items *= 2;
  return items;
}

/// Calls `run` with the number of items in a thread's tile, as a constant: `Items`, or 1 if sparse.
template <int Items, class In, class Run>
auto with_tile_items(const In& in, Run run) {
  if constexpr (Items > 1 && tile_access<In>::may_be_sparse) {
    if (tile_access<In>::is_sparse(in)) return run(std::integral_constant<int, 1>{});
  }
  return run(std::integral_constant<int, Items>{});
}

/// Launches any number of blocks, in as many grids as that takes: AMD allows one fewer than 2^32
/// threads. The kernel's first parameter is the number of blocks before its grid.
template <int Threads = block_threads, class... Params>
status_t launch_blocks(void (*kernel)(std::int64_t, Params...), std::int64_t blocks,
                       stream_t stream, Params... args) {
  constexpr std::int64_t max_grid = (std::int64_t{1} << 31) / block_threads;
  for (std::int64_t first = 0; first < blocks; first += max_grid) {
    const auto grid = static_cast<unsigned>(lesser(blocks - first, max_grid));
    if (const status_t error =
            backend::launch(kernel, dim3(grid), dim3(Threads), stream, first, args...)) {
      return error;
    }
  }
  return success;
}

} // namespace gait::detail
#endif
