#pragma once

#include "../../../backend/runtime.hpp"
#include "../../../collective/in_flight.hpp"
#include "../../../collective/shared_array.hpp"

// A policy has the numbers that one schedule is tuned by. They were measured on an H100.
//
// A user's functor may need many more registers than the benchmark's. So each policy counts those
// that its loads take, and leaves as many again for the rest.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int block_threads = 256;

/// The grid of a call whose count is on the device.
struct counted_tuning {
  /// With 2, a hundredth of a fill takes 19% of the time of all of it. With 8, all of a copy takes
  /// 3% more.
  static constexpr int parts_for_a_block = 3;
  static constexpr std::int64_t least_blocks = 2048;
};

/// For a kernel's launch bounds: as many of the `wanted` blocks as a multiprocessor can hold.
constexpr int blocks_that_fit(int wanted, int threads) {
  return clamp(backend::resident_threads / threads, 1, wanted);
}

/// The registers of a `T` that is computed with. Each field of a struct may take one.
template <class T>
inline constexpr int registers_of = bytes_of<T> / lesser(static_cast<int>(alignof(T)), 4);

/// The narrower of an item and what it is folded in.
template <class Item, class T>
using narrower_t = std::conditional_t<sizeof(Item) < sizeof(T), Item, T>;

/// Items a tile, so that they fill whole words of shared memory as `Held`s.
template <class Held>
GAIT_HOST_DEVICE constexpr int items_to_hold(profile source) {
  return lesser(items_for_whole_words(bytes_of<Held>), source.max_tile_items);
}

/// The same, or more if a `Held` is wider than the columns that it comes from, and so their loads
/// would be narrow.
template <class Held>
GAIT_HOST_DEVICE constexpr int items_to_load(profile source) {
  const int for_loads = source.traffic > 0 ? source.tile_items : 1;
  return greater(items_to_hold<Held>(source), lesser(for_loads, items_within(64, bytes_of<Held>)));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
