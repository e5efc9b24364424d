#pragma once

#include "../backend/warp.hpp"
#include "../tile/store.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

/// The lanes of a full warp, as a team that stores consecutive tiles; or, unless `together`, which
/// is the same in all of them, each as a team of one.
struct warp_team {
  static constexpr bool has_pairs = true;

  __device__ bool is_first() const { return !together || lane == 0; }
  __device__ bool is_last() const { return !together || lane == backend::warp_size() - 1; }
  __device__ std::uint32_t from_previous(std::uint32_t value) const {
    return together ? backend::shuffle_up(value) : 0;
  }

  /// The `value` of the other lane of an even and odd pair. Only for lanes that are `together`.
  __device__ static std::uint32_t from_partner(std::uint32_t value) {
    return backend::shuffle_pair(value);
  }

  int lane;
  bool together;
};

__device__ __forceinline__ int lane_of(int rank) { return rank & (backend::warp_size() - 1); }

} // namespace detail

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
