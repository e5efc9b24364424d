#pragma once

#include "shared_array.hpp"
#include "warp_scan.hpp"

// Shared memory that gives the sum of the integers before any place in one of `Tiles` tiles. There
// are two ways to keep it. Each has:
//
//   put(tile, items, keep)     the sum of a tile, which it also keeps if asked
//   put_edge_item(item, sum)   keeps an item from each lane, with the sum up to and including it,
//                              as if they were one tile
//   before(index)              the sum from the start of the tile to before that item. The end of
//                              the last tile counts as a start.

#if GAIT_HAS_GPU
namespace gait::detail {

/// A sum for each item.
template <class Item, int N, int Tiles, class Sum>
class item_sums {
public:
  __device__ __forceinline__ Sum put(int tile, const array<Item, N>& items, bool keep) {
    folder<Sum, plus> add{};
    auto running = static_cast<Sum>(N > 1 ? opaque(0) : 0); // nvcc would store a known 0 apart.
    const auto before = add.template scan<false, Sum>(running, items);
    if (keep) (*sums_).put_tile(tile, before);
    return running;
  }

  __device__ __forceinline__ void put_edge_item(Item /*item*/, Sum through) {
    const int lane = lane_in_warp();
    if (lane == 0) (*sums_).put(0, 0);
    (*sums_).put(lane + 1, static_cast<short_sum>(through));
  }

  __device__ __forceinline__ Sum before(int index) {
    return static_cast<Sum>((*sums_)[index & (Tiles * N - 1)]);
  }

private:
  using twice_item = unsigned_t<2 * bytes_of<Item>>;

  /// It holds the sum of a tile's items, or of an item from each lane.
  using short_sum = std::conditional_t<
      sizeof(Sum) <= 2 * sizeof(Item), Sum,
      std::conditional_t<std::is_signed_v<Item>, std::make_signed_t<twice_item>, twice_item>>;

  shared_storage<short_sum, N == 1 ? 1 : Tiles * N> sums_;
};

/// For bytes: the bytes themselves, and a sum for each cell of four. That takes half the
/// instructions to make, and a few more to ask.
template <class Item, int N, int Tiles, class Sum>
class cell_sums {
public:
  __device__ __forceinline__ Sum put(int tile, const array<Item, N>& items, bool keep) {
    cells<N / 4> cell{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::pack<1>(cell, i, items[i]);
    int sum = 0;
    const auto through =
        detail::make_array<int, N / 4>([&](int i) { return sum = plus_bytes(sum, cell[i]); });
    if (keep) {
      (*cells_).put_tile(tile, cell);
      (*through_).put_tile(tile, through);
    }
    return static_cast<Sum>(sum);
  }

  __device__ __forceinline__ void put_edge_item(Item item, Sum through) {
    const int lane = lane_in_warp();
    shared_array<Item>(cells_.bytes).put(lane, item);
    if (lane % 4 == 3) (*through_).put(lane / 4, static_cast<int>(through));
    if (lane < warp_lanes - 1) return;
    (*cells_).put(warp_lanes / 4, 0);
    (*through_).put(warp_lanes / 4, static_cast<int>(through));
  }

  __device__ __forceinline__ Sum before(int index) {
    const int i = quotient<4>(index & (Tiles * N - 1));
    return static_cast<Sum>((*through_)[i] -
                            plus_bytes(0, funnel_shift((*cells_)[i], 0, 8 * index)));
  }

private:
  /// A signed byte with its sign flipped is 128 more.
  __device__ __forceinline__ static int plus_bytes(int sum, unsigned cell) {
    constexpr unsigned sign = std::is_signed_v<Item> ? 128 : 0;
    return static_cast<int>(
        add_bytes(static_cast<unsigned>(sum) - 4 * sign, cell ^ sign * 0x01010101, 4));
  }

  shared_storage<unsigned, Tiles * N / 4> cells_;
  shared_storage<int, Tiles * N / 4> through_; ///< Each includes its cell.
};

template <class Item, int N, int Tiles, class Sum>
using tile_sums =
    std::conditional_t<sizeof(Item) == 1 && N % 4 == 0, cell_sums<Item, N, Tiles, Sum>,
                       item_sums<Item, N, Tiles, Sum>>;

} // namespace gait::detail
#endif
