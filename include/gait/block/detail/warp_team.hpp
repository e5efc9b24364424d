#pragma once

#include "../../backend/warp.hpp"

#include <cstdint>

#if GAIT_HAS_GPU
namespace gait::detail {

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

} // namespace gait::detail
#endif
