#pragma once

#include "tile_sums.hpp"

// What a warp keeps in shared memory of the tiles that it has read, `Group` for each lane, so that
// each lane can then fold any part of them. There are two ways to keep them. Each has:
//
//   room                             the shared memory
//   put_edge_item(item)              keeps an item from each lane, instead of tiles
//   put(tile, items, finest)         keeps a tile
//   join(finest)                     follows the last `put`, once the warp has synchronised
//   of_one(begin, end, finest)       the fold of one of the finest parts
//   fold(value, begin, end, finest)  `value`, and then the items from `begin` to `end`

#if GAIT_HAS_GPU
namespace gait::detail {

/// The finest parts that can be folded: items without tiles, items, tiles, or only the whole.
enum class grain { edge_items, items, tiles, whole };

/// For any operator: the items, the fold of each tile, and that of each group.
template <class Item, int N, int Group, class T, class Op>
class folded_parts {
public:
  struct room {
    shared_storage<Item, N == 1 ? 1 : warp_lanes * Group * N, padding_period<Item>(N)> items;
    shared_storage<T, warp_lanes * Group> of_tile;
    shared_storage<T, Group == 1 ? 1 : warp_lanes> of_group;
  };

  __device__ __forceinline__ folded_parts(room& shared, folder<T, Op>& op, const T& any)
      : shared_(shared), op_(op), whole_(any) {}

  template <class Read>
  __device__ __forceinline__ void put_edge_item(const array<Read, 1>& item) const {
    using kept = std::conditional_t<N == 1, T, Item>;
    items().put(lane_in_warp(), static_cast<kept>(item[0]));
  }

  template <class Read>
  __device__ __forceinline__ void put(int tile, const array<Read, N>& read, grain finest) const {
    of_tile().put(tile, op_.of(read));
    if (N > 1 && finest == grain::items) items().put_tile(tile, read);
  }

  __device__ __forceinline__ void join(grain finest) {
    const T group = op_.of(of_tile().template tile<Group>(lane_in_warp()));
    if (finest == grain::whole) {
      whole_ = detail::from_last_lane(detail::warp_scan(group, op_));
    } else if constexpr (Group > 1) {
      (*shared_.of_group).put(lane_in_warp(), group);
    }
  }

  __device__ __forceinline__ T of_one(int begin, int /*end*/, grain finest) const {
    if (finest == grain::whole) return whole_;
    if (finest == grain::tiles) return of_tile()[quotient<N>(begin)];
    return static_cast<T>(items()[begin]);
  }

  __device__ __forceinline__ T fold(T value, int begin, int end, grain finest) const {
    if (finest == grain::whole) return begin < end ? op_(value, whole_) : value;
    int tile = quotient<N>(begin + N - 1);
    const int tile_end = finest == grain::edge_items ? 0 : quotient<N>(end);
    if (tile < tile_end) {
      value = items().fold(value, op_, begin, tile * N);
      const int group = quotient<Group>(tile + Group - 1);
      const int group_end = quotient<Group>(tile_end);
      if (Group > 1 && group < group_end) {
        value = of_tile().fold(value, op_, tile, group * Group);
        value = (*shared_.of_group).fold(value, op_, group, group_end);
        tile = group_end * Group;
      }
      value = of_tile().fold(value, op_, tile, tile_end);
      begin = tile_end * N;
    }
    return items().fold(value, op_, begin, end);
  }

private:
  __device__ __forceinline__ shared_array<T> of_tile() const { return *shared_.of_tile; }

  /// A tile of one item is its own fold.
  __device__ __forceinline__ auto items() const {
    if constexpr (N == 1) {
      return of_tile();
    } else {
      return *shared_.items;
    }
  }

  room& shared_;
  folder<T, Op>& op_;
  T whole_;
};

/// For a sum of integers: the running sum of the tiles, and of the items within each tile. That of
/// any part, however long, is then a difference, which is exact even if the sums wrap round.
template <class Item, int N, int Group, class T>
class summed_parts {
  static constexpr int tiles = warp_lanes * Group;

  using sum = std::make_unsigned_t<T>;

public:
  struct room {
    tile_sums<Item, N, tiles, sum> within_tile;
    shared_storage<sum, tiles + 1> before_tile;
  };

  __device__ __forceinline__ summed_parts(room& shared, folder<T, plus>& /*op*/, const T& /*any*/)
      : shared_(shared) {}

  template <class Read>
  __device__ __forceinline__ void put_edge_item(const array<Read, 1>& item) const {
    folder<sum, plus> add{};
    const int lane = lane_in_warp();
    const auto own = static_cast<Item>(item[0]);
    const sum through = detail::warp_scan(static_cast<sum>(own), add);
    if constexpr (N == 1) {
      if (lane == 0) before_tile().put(0, 0);
      before_tile().put(lane + 1, through);
    } else {
      if (lane <= warp_lanes / N) before_tile().put(lane, 0);
      shared_.within_tile.put_edge_item(own, through);
    }
  }

  template <class Read>
  __device__ __forceinline__ void put(int tile, const array<Read, N>& read, grain finest) const {
    const auto items =
        detail::make_array<Item, N>([&](int i) { return static_cast<Item>(read[i]); });
    before_tile().put(tile, shared_.within_tile.put(tile, items, N > 1 && finest == grain::items));
  }

  __device__ __forceinline__ void join(grain /*finest*/) const {
    folder<sum, plus> add{};
    const int lane = lane_in_warp();
    const auto group = before_tile().template tile<Group>(lane);
    auto running = static_cast<sum>(detail::warp_scan(add.of(group), add) - add.of(group));
    before_tile().put_tile(lane, add.template scan<false, sum>(running, group));
    if (lane == warp_lanes - 1) before_tile().put(tiles, running);
  }

  __device__ __forceinline__ T of_one(int begin, int end, grain finest) const {
    return fold(0, begin, end, finest);
  }

  __device__ __forceinline__ T fold(T value, int begin, int end, grain finest) const {
    auto part = before_tile()[quotient<N>(end)] - before_tile()[quotient<N>(begin)];
    if (N > 1 && finest <= grain::items) {
      part += shared_.within_tile.before(end) - shared_.within_tile.before(begin);
    }
    return static_cast<T>(static_cast<sum>(value) + part);
  }

private:
  __device__ __forceinline__ shared_array<sum> before_tile() const { return *shared_.before_tile; }

  room& shared_;
};

} // namespace gait::detail
#endif
