#pragma once

#include "../tile/store.hpp"
#include "detail/thread_items.hpp"
#include "detail/warp_team.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// The inverse of `block_load`: thread `t` writes its `N` items from `out[t * N]`. Every thread
/// must make the call, with the same `out`; at a misaligned one they pass bytes to each other.
///
///     gait::block_store<256>(out + 1024 * blockIdx.x, tile);
template <int Threads, class It, class T, int N>
__device__ __forceinline__ void block_store(It out, const array<T, N>& tile) {
  const int rank = detail::thread_rank();
  if constexpr (detail::is_storable<It, T> && Threads % detail::backend::max_warp_size == 0) {
    detail::tile_access<It>::store(detail::advanced(out, rank * N), tile,
                                   detail::warp_team{detail::lane_of(rank), true});
  } else {
    gait::store(detail::advanced(out, rank * N), tile);
  }
}

/// Writes only the block's first `valid` items, which may be any number.
template <int Threads, class It, class T, int N>
__device__ __forceinline__ void block_store(It out, const array<T, N>& tile, std::int64_t valid) {
  detail::write_partial_tile(out, detail::thread_rank() * N,
                             detail::valid_items(valid, Threads * N), tile);
}

} // namespace gait
#endif
