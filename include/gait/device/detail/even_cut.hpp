#pragma once

#include "skew.hpp"

// A cut divides a range into inner tiles of N items, and the loose items that are left over, which
// are taken one by one. It has:
//
//   tiles, loose                how many there are of each
//   place_of(tile)              where a tile is: `node.slice(place.index, place.by)` starts with it
//   after(place)                the place `Stride` tiles further on
//   are_adjacent(place, lane)   whether a warp's tiles follow one another, if this is lane's
//   loose_index(i)              where a loose item is

#if GAIT_HAS_GPU
namespace gait::detail {

/// Tiles that follow one another, between a head and a tail.
template <int N, int Stride>
struct even_cut {
  static constexpr int items = N;

  static constexpr int max_loose = skew_period + 3 * N;

  struct place {
    std::int64_t index;
    step<1> by;
  };

  /// The tiles start `skew` items before a multiple of the skew's period; by default, at item `N`.
  GAIT_HOST_DEVICE explicit even_cut(std::int64_t count, int skew = skew_period - N) {
    head = valid_items(count, N + (2 * skew_period - N - skew) % skew_period);
    tiles = greater<std::int64_t>((count - head) / N - 1, 0);
    loose = static_cast<int>(count - tiles * N);
  }

  __device__ place place_of(std::int64_t tile) const { return {head + tile * N, {}}; }
  __device__ static place after(place tile) { return {tile.index + Stride * N, {}}; }
  __device__ static bool are_adjacent(place /*tile*/, int /*lane*/) { return true; }
  __device__ std::int64_t loose_index(std::int64_t i) const { return i < head ? i : i + tiles * N; }

  std::int64_t tiles;
  int head;
  int loose;
};

/// The places of a thread's `Count` tiles, from `first` on. Loads overlap only if no branch is
/// between them, so where `exists(k)` is false, the tile before stands in.
template <int Count, class Cut, class Exists>
__device__ __forceinline__ auto places_from(const Cut& cut, std::int64_t first, Exists exists) {
  auto place = cut.place_of(first);
  return detail::make_array<decltype(place), Count>([&](int k) {
    const auto next = cut.after(place);
    if (k > 0 && exists(k)) place = next;
    return place;
  });
}

} // namespace gait::detail
#endif
