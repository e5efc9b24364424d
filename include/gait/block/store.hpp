#pragma once

#include "../collective/warp_team.hpp"
#include "../tile/store.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait::no_adl {

/// The inverse of `block_load`: thread `t` writes its `N` items from `out[t * N]`. Every thread
/// must make the call, with the same `out`; at a misaligned one they pass bytes to each other.
///
///     gait::block_store<256>(out + 1024 * blockIdx.x, tile);
template <int Threads, class It, class T, int N>
__device__ __forceinline__ void block_store(It out, const array<T, N>& tile) {
  const int rank = detail::thread_rank();
  detail::write_partial_tile(detail::advanced(out, rank * N), 0, N, tile,
                             detail::team_among<Threads>(rank, Threads));
}

/// Writes only the block's first `valid` items, which may be any number.
template <int Threads, class It, class T, int N>
__device__ __forceinline__ void block_store(It out, const array<T, N>& tile, std::int64_t valid) {
  if (valid >= Threads * N) return gait::block_store<Threads>(out, tile);
  const int rank = detail::thread_rank();
  const int items = detail::valid_items(valid, Threads * N);
  detail::write_partial_tile(out, rank * N, items, tile,
                             detail::team_among<Threads>(rank, items / N));
}

} // namespace gait::no_adl
#endif
