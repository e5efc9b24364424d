#pragma once

#include "../../count.hpp"
#include "../policy/common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether some run-time stride of `in` has no wide loads. Neighbouring threads had then better
/// read neighbouring items.
template <class In>
bool is_sparse(const In& in) {
  bool sparse = false;
  if constexpr (source_t<In>::leaves().may_be_sparse) {
    auto check = [&](const auto& layout) { sparse = sparse || layout.is_sparse(); };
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

/// Which of a kernel's grids this is. It may take several, as AMD allows one fewer than 2^32
/// threads.
struct grid_number {
  static constexpr std::int64_t max_blocks = (std::int64_t{1} << 31) / block_threads;

  /// This block's number among those of all the grids.
  __device__ __forceinline__ std::int64_t block() const { return before * max_blocks + blockIdx.x; }

  unsigned before;
};

/// Calls `launch(grid, its_blocks)` for as many grids as the `blocks` take.
template <class Launch>
status_t for_each_grid(std::int64_t blocks, Launch launch) {
  for (grid_number grid{0}; blocks > 0; ++grid.before, blocks -= grid_number::max_blocks) {
    const auto its_blocks = static_cast<unsigned>(lesser(blocks, grid_number::max_blocks));
    if (const status_t error = launch(grid, its_blocks)) return error;
  }
  return success;
}

/// The blocks to launch, for work that has at `most` so many parts. Where the count is on the
/// device, each takes several: it takes half as long to start a block that then leaves, as to copy
/// a part.
template <class Count>
std::int64_t blocks_for(std::int64_t most) {
  if constexpr (is_on_device<Count>) {
    const auto fewer = ceil_div<std::int64_t>(most, counted_tuning::parts_for_a_block);
    return lesser(most, clamp(fewer, counted_tuning::least_blocks, grid_number::max_blocks));
  } else {
    return most;
  }
}

/// Calls `work(part)` for those of so many `parts` that are this block's, in a grid of
/// `blocks_for`. If they `ReuseMemory`, a barrier follows each.
template <class Count, bool ReuseMemory = false, class Work>
__device__ __forceinline__ void for_each_part([[maybe_unused]] grid_number grid,
                                              [[maybe_unused]] std::int64_t parts, Work work) {
  if constexpr (is_on_device<Count>) {
    GAIT_DETAIL_NO_UNROLL
    for (std::int64_t part = blockIdx.x; part < parts; part += gridDim.x) {
      work(part);
      if (ReuseMemory) __syncthreads();
    }
  } else {
    work(grid.block());
  }
}

/// A `launch_shape` with any number of blocks.
struct many_blocks {
  std::int64_t blocks;
  unsigned threads = block_threads;
  std::size_t shared_bytes = 0;
};

template <class... Params>
status_t launch_blocks(void (*kernel)(grid_number, Params...), many_blocks shape, stream_t stream,
                       Params... args) {
  return detail::for_each_grid(shape.blocks, [&](grid_number grid, unsigned blocks) {
    return backend::launch(kernel, {blocks, shape.threads, shape.shared_bytes}, stream, grid,
                           args...);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
