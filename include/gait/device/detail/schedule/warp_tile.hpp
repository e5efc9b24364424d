#pragma once

#include "../../../collective/in_flight.hpp"
#include "../../../collective/look_back.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A warp's part of its block's tile: `rounds` times a tile for each lane, or what is left.
template <class LookBack, class Policy>
struct warp_tile {
  using policy = Policy;
  static constexpr int N = Policy::items;

  /// Calls `visit(tile, items, valid)` once a round, with this lane's tile, counted from the start
  /// of the warp's. Of its items the first `valid` belong to the range, and the rest are copies.
  /// A second input may have a `Reading` policy of its own, with fewer items in a tile.
  template <class Reading = Policy, class In, class Visit>
  __device__ __forceinline__ void read(const In& in, Visit visit) const {
    if (left == 0) return;
    constexpr int M = Reading::items;
    constexpr int round_items = warp_lanes * M;
    const int valid = valid_items(left, rounds * warp_lanes * N + M);
    const int inner_rounds = (valid - M) / round_items;
    const int last_inner = (inner_rounds - 1) * warp_lanes + lane_in_warp();
    const In start = detail::advanced(in, first);
    const auto source = detail::lower<use::reading>(start);

    GAIT_DETAIL_NO_UNROLL
    for (int round = 0; round * round_items < count();) {
      const int tile = round * warp_lanes + lane_in_warp();
      if (round >= inner_rounds || (round == 0 && starts_range)) {
        const value_t<In> any = *start;
        visit(tile, detail::read_partial_tile<M>(start, tile * M, valid, any),
              clamp(valid - tile * M, 0, M));
        ++round;
        continue;
      }
      const int taken = clamp(inner_rounds - round, 1, Reading::tiles);
      auto pending = detail::fetch_tiles<Reading::tiles, M>(source, tile, warp_lanes, last_inner);
      detail::finish_each(pending, taken, [&](int k, const auto& items) {
        visit(tile + k * warp_lanes, items, M);
      });
      round += taken;
    }
  }

  __device__ __forceinline__ int count() const {
    return valid_items(left, rounds * warp_lanes * N);
  }

  /// Whether this is the first lane of the warp that has the last item, or of the first warp if
  /// there is none.
  __device__ __forceinline__ bool ends_range() const {
    return lane_in_warp() == 0 && left == count() && (left > 0 || starts_range);
  }

  LookBack earlier;
  unsigned char* room; ///< The warp's own shared memory.
  const void* saved;   ///< The item before the tile as it was, or null if it is still so.
  int rounds;
  std::int64_t first; ///< The index of the first item.
  std::int64_t left;  ///< The items from there to the end of the range, or of its row.
  bool starts_range;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
