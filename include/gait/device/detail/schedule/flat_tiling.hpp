#pragma once

#include "../../../lowering/skew.hpp"
#include "launch.hpp"

// A tiling divides a range into inner tiles of N items, and the edge items that are left over,
// which are taken one by one. It has:
//
//   count_type, on_device()     what it was made from, and what a kernel works with
//   tiles, edge_items           how many there are of each
//   places<Count>(batch)        where a thread's tiles of a batch are
//   origin_of(node, batch)      the node of which `slice(place.index, place.by)` starts such a tile
//   are_adjacent(place, lane)   whether a warp's tiles follow one another, if this is lane's
//   edge_index(i)               where an edge item is

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The `tiles > 0` from `first` on, dealt out in turn to a block of `Threads`. Loads overlap only
/// if no branch is between them, so a tile that a thread lacks has the place of one of its own,
/// which nobody else overwrites. Only a thread that has none is given the batch's first.
template <int Threads>
struct tile_batch {
  /// This thread's tile number `k`, counted from `first`.
  __device__ __forceinline__ static unsigned own(int k) {
    return threadIdx.x % Threads + static_cast<unsigned>(k) * Threads;
  }
  __device__ __forceinline__ bool has(int k) const { return static_cast<int>(own(k)) < tiles; }

  /// How many it has.
  __device__ __forceinline__ int count() const {
    return static_cast<int>(static_cast<unsigned>(tiles + Threads - 1 - static_cast<int>(own(0))) /
                            Threads);
  }

  /// The tile whose place it takes for any that it lacks.
  __device__ __forceinline__ unsigned stand_in() const { return has(0) ? own(0) : 0; }

  std::int64_t first;
  int tiles;
};

/// Tiles that follow one another, between a head and a tail.
template <int N, int Stride>
struct flat_tiling {
  using count_type = std::int64_t;
  static constexpr int items = N;

  static constexpr int max_edge_items = skew_period + 3 * N;

  struct place {
    std::int64_t index;
    step<1> by;
  };

  /// The tiles start `skew` items before a multiple of the skew's period; by default, at item `N`.
  GAIT_HOST_DEVICE explicit flat_tiling(std::int64_t count, int skew = skew_period - N) {
    head = valid_items(count, N + (2 * skew_period - N - skew) % skew_period);
    tiles = greater<std::int64_t>((count - head) / N - 1, 0);
    edge_items = static_cast<int>(count - tiles * N);
  }

  static flat_tiling without_tiles(int count) {
    flat_tiling tiling(0);
    tiling.head = tiling.edge_items = count;
    return tiling;
  }

  __device__ __forceinline__ const flat_tiling& on_device() const { return *this; }

  template <int Count>
  __device__ __forceinline__ static array<place, Count> places(tile_batch<Stride> batch) {
    const unsigned stand_in = batch.stand_in();
    return detail::make_array<place, Count>([&](int k) {
      const unsigned offset = (batch.has(k) ? batch.own(k) : stand_in) * N;
      return place{offset, {}};
    });
  }

  template <class Node>
  __device__ __forceinline__ Node origin_of(const Node& node, tile_batch<Stride> batch) const {
    return detail::moved(node, head + batch.first * N);
  }

  __device__ static bool are_adjacent(place /*tile*/, int /*lane*/) { return true; }
  __device__ std::int64_t edge_index(std::int64_t i) const { return i < head ? i : i + tiles * N; }

  std::int64_t tiles;
  int head;
  int edge_items;
};

/// The host sees the tiling of `count.most` items, and the device that of as many as there are.
template <int N, int Stride, class Count>
struct counted_tiling : flat_tiling<N, Stride> {
  using count_type = Count;

  counted_tiling(const Count& given, int first_skew)
      : flat_tiling<N, Stride>(given.most, first_skew), count(given), skew(first_skew) {}

  __device__ __forceinline__ flat_tiling<N, Stride> on_device() const {
    return flat_tiling<N, Stride>(detail::read_count(count), skew);
  }

  Count count;
  int skew;
};

template <int N, int Stride, class Count>
using flat_tiling_for = std::conditional_t<is_on_device<Count>, counted_tiling<N, Stride, Count>,
                                           flat_tiling<N, Stride>>;

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
