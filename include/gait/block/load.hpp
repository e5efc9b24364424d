#pragma once

#include "../tile/load.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait::no_adl {

/// Reads `Threads * N` items with a block of `Threads` threads, of any shape: thread `t` gets the
/// `N` items from `it[t * N]`. It uses no shared memory and no barrier, and is fastest when a
/// thread's items fill 16, 32 or 64 bytes.
///
///     auto tile = gait::block_load<256, 4>(it + 1024 * blockIdx.x);
template <int Threads, int N, class It>
__device__ __forceinline__ array<detail::value_t<It>, N> block_load(It it) {
  GAIT_DETAIL_CHECK_INPUT("gait::block_load", It);
  if constexpr (detail::is_loadable<It>) {
    const int rank = detail::thread_rank();
    // NOLINTNEXTLINE(misc-redundant-expression): a block of one or two threads has no inner tile.
    return detail::read_tile<N>(detail::advanced(it, rank * N), rank > 0 && rank < Threads - 1);
  } else {
    return {};
  }
}

/// Reads only the block's first `valid` items, which may be any number; the rest are `fill`.
template <int Threads, int N, class It>
__device__ __forceinline__ array<detail::value_t<It>, N>
block_load(It it, std::int64_t valid, const detail::value_t<It>& fill) {
  if constexpr (detail::is_loadable<It>) {
    if constexpr (!GAIT_DETAIL_BRANCHES_AROUND_LOADS) { // Or it would wait where the paths join.
      if (valid >= Threads * N) return gait::block_load<Threads, N>(it);
    }
    return detail::read_partial_tile<N>(it, detail::thread_rank() * N,
                                        detail::valid_items(valid, Threads * N), fill);
  } else {
    return gait::block_load<Threads, N>(it); // Its static_assert says what is wrong.
  }
}

} // namespace gait::no_adl
#endif
