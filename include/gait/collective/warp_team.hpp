#pragma once

#include "../backend/warp.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

using backend::warp_lanes;

/// The lanes of a full warp, as a team that stores consecutive tiles; or, unless `together`, which
/// is the same in all of them, each as a team of one.
template <bool Aligned, bool Ascending = true>
struct warp_team {
  static constexpr bool has_pairs = true;
  static constexpr bool is_aligned = Aligned;

  __device__ bool is_first() const { return !together || position() == 0; }
  __device__ bool is_last() const { return !together || position() == warp_lanes - 1; }
  __device__ bool is_odd() const { return position() % 2 != 0; }

  __device__ std::uint32_t from_previous(std::uint32_t value) const {
    if (!together) return 0;
    return Ascending ? backend::shuffle_up(value, 1) : backend::shuffle_down(value, 1);
  }

  /// The `value` of the other lane of an even and odd pair. Only for lanes that are `together`.
  __device__ static std::uint32_t from_partner(std::uint32_t value) {
    return backend::shuffle_xor(value, 1);
  }

  __device__ warp_team<Aligned, !Ascending> reversed() const { return {lane, together}; }
  __device__ int position() const { return Ascending ? lane : warp_lanes - 1 - lane; }

  int lane;
  bool together;
};

/// The team of thread `rank`, in a block of `Threads` of which the first `busy` store whole tiles.
template <int Threads, bool Aligned = false>
__device__ __forceinline__ warp_team<Aligned> team_among(int rank, int busy) {
  const int lane = rank & (warp_lanes - 1);
  const bool all_full = Threads % warp_lanes == 0 && busy == Threads;
  return {lane, all_full || rank - lane + warp_lanes <= busy};
}

} // namespace gait::detail
#endif
