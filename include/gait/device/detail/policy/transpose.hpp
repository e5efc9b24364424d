#pragma once

#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A copy through patches in shared memory.
template <class In, class Out>
struct transpose_policy {
  using item = value_t<In>;
  static constexpr int read_items =
      lesser(source_t<In>::leaves().tile_items, items_within(128, bytes_of<item>));
  static constexpr int write_items =
      items_to_store<sink_t<Out>>(source_t<const item*>::leaves().max_tile_items);

  static constexpr int tile_bytes = read_items * bytes_of<item>;
  static constexpr int most_tiles =
      lesser((bytes_of<item> < 4 ? 8 : 4) * block_threads, items_within(32 << 10, tile_bytes));

  /// The most tiles that a block reads. Memory is busy only if some blocks read while others write,
  /// so each has about a quarter of a multiprocessor's shared memory at most.
  static int tiles_on(backend::device_size device) {
    return clamp(items_within(device.shared_bytes / 4, tile_bytes), block_threads, most_tiles);
  }

  /// Room for so many tiles, and for the padding.
  static constexpr int shared_items(int tiles) { return tiles * read_items + 64 * write_items; }

  /// How many tiles of a node a thread reads at once.
  template <class Node>
  GAIT_HOST_DEVICE static constexpr int in_flight() {
    constexpr profile leaves = Node::leaves();
    return lesser(most_tiles / block_threads,
                  leaves.may_be_sparse ? 2
                                       : items_within(64, greater(read_items * leaves.traffic, 1)));
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
