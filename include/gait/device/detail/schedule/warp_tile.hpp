#pragma once

#include "../../../collective/in_flight.hpp"
#include "../../../collective/shared_array.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Policy>
struct one_tile_at_a_time : Policy {
  static constexpr int tiles = 1;
};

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
    read_while<Reading>(in, visit, [] { return Reading::tiles; });
  }

  /// The same, for as long as `allowed()` gives a positive number of further rounds. It returns how
  /// many it has read.
  template <class Reading = Policy, class In, class Visit, class Allowed>
  __device__ __forceinline__ int read_while(const In& in, Visit visit, Allowed allowed) const {
    if (left == 0) return 0;
    constexpr int M = Reading::items;
    constexpr int round_items = warp_lanes * M;
    const int valid = lesser(left, rounds * warp_lanes * N + M);
    const int inner_rounds = (valid - M) / round_items;
    const int last_inner = (inner_rounds - 1) * warp_lanes + lane_in_warp();
    const In start = detail::advanced(in, first);
    const auto source = detail::lower<use::reading>(start);

    int round = 0;
    GAIT_DETAIL_NO_UNROLL
    while (round * round_items < count() && allowed() > 0) {
      const int tile = round * warp_lanes + lane_in_warp();
      if (round >= inner_rounds || (round == 0 && starts_range)) {
        const value_t<In> any = *start;
        visit(tile, detail::read_partial_tile<M>(start, tile * M, valid, any),
              clamp(valid - tile * M, 0, M));
        ++round;
        continue;
      }
      const int taken = clamp(inner_rounds - round, 1, lesser(allowed(), Reading::tiles));
      auto pending = detail::fetch_tiles<Reading::tiles, M>(source, tile, warp_lanes, last_inner);
      detail::finish_each(pending, taken, [&](int k, const auto& items) {
        visit(tile + k * warp_lanes, items, M);
      });
      round += taken;
    }
    return round;
  }

  /// The same tile, read with one round in flight: for a rare case, which must take few registers.
  __device__ __forceinline__ auto sparingly() const {
    return warp_tile<std::nullptr_t, one_tile_at_a_time<Policy>>{
        nullptr, room, saved, rounds, held_rounds, first, left, starts_range};
  }

  /// Takes the first so many rounds off the tile, and gives them.
  __device__ __forceinline__ warp_tile take_front(int front_rounds) {
    warp_tile front = *this;
    front.rounds = front_rounds;
    rounds -= front_rounds;
    first += front.count();
    left -= front.count();
    saved = nullptr;
    starts_range = false;
    return front;
  }

  __device__ __forceinline__ int count() const { return lesser(left, rounds * warp_lanes * N); }

  /// Whether this is the first lane of the warp that has the last item, or of the first warp if
  /// there is none.
  __device__ __forceinline__ bool ends_range() const {
    return lane_in_warp() == 0 && left == count() && (left > 0 || starts_range);
  }

  LookBack earlier;
  unsigned char* room; ///< The warp's own shared memory.
  const void* saved;   ///< The item before the tile as it was, or null if it is still so.
  int rounds;
  int held_rounds; ///< Those that `room` is sized for: all, unless the tile is oversubscribed.

  std::int64_t first; ///< The index of the first item.
  int left; ///< The items from there to the end of the range or of its row, up to `INT32_MAX`.
  bool starts_range;
};

/// A warp tile that only reads: so many rounds from item `first` on, of a range of `count`.
template <class Policy>
__device__ __forceinline__ warp_tile<std::nullptr_t, Policy>
tile_to_read(int rounds, std::int64_t first, std::int64_t count) {
  return {nullptr,   nullptr, nullptr, rounds, 0, first, valid_items(count - first, INT32_MAX),
          first == 0};
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
