#pragma once

#include "../../backend/runtime.hpp"
#include "../../tile/load.hpp"
#include "../../tile/store.hpp"
#include "check_sizes.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

inline constexpr int block_threads = 256;

template <class In>
using source_t = lowered_t<use::reading, In>;

template <class Out>
using sink_t = lowered_t<use::writing, Out>;

/// Whether some run-time stride of `in` has no wide loads. Neighbouring threads had then better
/// read neighbouring items.
template <class In>
bool is_sparse(const In& in) {
  bool sparse = false;
  if constexpr (source_t<In>::leaves().may_be_sparse) {
    auto check = [&](const auto& layout) {
      sparse = sparse || layout.spacing.factor() < 0 || layout.spacing.factor() > max_wide_factor;
    };
    detail::lower<use::reading>(in).visit_memory(check);
  }
  return sparse;
}

/// Calls `run` with the number of items in a thread's tile, as a constant: `Items`, or 1 if that
/// `MayFallBack` and `falls_back()`.
template <int Items, bool MayFallBack, class FallsBack, class Run>
auto with_tile_items(FallsBack falls_back, Run run) {
  if constexpr (Items > 1 && MayFallBack) {
    if (falls_back()) return run(std::integral_constant<int, 1>{});
  }
  return run(std::integral_constant<int, Items>{});
}

/// Calls `launch(blocks_before, grid)` for as many grids as the blocks take: AMD allows one fewer
/// than 2^32 threads.
template <class Launch>
status_t for_each_grid(std::int64_t blocks, Launch launch) {
  constexpr std::int64_t max_grid = (std::int64_t{1} << 31) / block_threads;
  for (std::int64_t first = 0; first < blocks; first += max_grid) {
    const auto grid = static_cast<unsigned>(lesser(blocks - first, max_grid));
    if (const status_t error = launch(first, grid)) return error;
  }
  return success;
}

/// Launches any number of blocks. The kernel's first parameter is the number before its grid.
template <int Threads = block_threads, class... Params>
status_t launch_blocks(void (*kernel)(std::int64_t, Params...), std::int64_t blocks,
                       stream_t stream, Params... args) {
  return detail::for_each_grid(blocks, [&](std::int64_t first, unsigned grid) {
    return backend::launch(kernel, {grid, Threads}, stream, first, args...);
  });
}

} // namespace gait::detail
#endif
