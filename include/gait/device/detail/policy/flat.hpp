#pragma once

#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Copy and difference, in tiles of `N`.
template <int N, class In, class Out, class Agent>
struct map_policy {
  static constexpr profile source = source_t<In>::leaves();
  static constexpr profile sink = sink_t<Out>::leaves();

  /// Stores are not waited for, so they need no second tile to keep the memory busy.
  static constexpr bool mostly_writes = source.traffic > 0 && sink.traffic > source.traffic;

  /// Enough to keep the memory busy, and few enough to leave registers for many threads.
  static constexpr int choose_tiles() {
    if (N > 1)
      return mostly_writes || (source.packed_columns > 0 && !source.bits_vary) ||
                     N * source.traffic > 4 * max_word_bytes
                 ? 1
                 : 2;
    const bool has_large_items = source.widest_item >= 8;
    if (source.traffic >= sector_bytes && (has_large_items || source.record.possible)) return 1;
    return has_large_items ? 2 : 4;
  }

  static constexpr int items = N;
  static constexpr int tiles = choose_tiles();

  /// Where there are rows, a warp at the end of one takes longer, and in a small block it keeps few
  /// others' registers waiting. But blocks take time to start, and one that moves under 4 KiB is
  /// done sooner than the next can begin.
  static constexpr int choose_threads() {
    constexpr int few = 64;
    const int small_block_bytes = few * tiles * N * (source.traffic + sink.traffic);
    if (N == 1 || Agent::reads_neighbours || mostly_writes || small_block_bytes < 4096)
      return block_threads;
    return sink.has_rows || source.has_axes ? few : 2 * few;
  }

  static constexpr int threads = choose_threads();
  static constexpr int block_tiles = tiles * threads;
};

/// Copy and difference to packed items. A tile is whole bytes.
template <class In, class Out>
struct pack_policy {
  static constexpr int bits = sink_t<Out>::leaves().packed_bits; ///< At most.
  static constexpr bool bits_vary = sink_t<Out>::leaves().bits_vary;
  static constexpr int items = greater(source_t<In>::leaves().tile_items, 8);
  static constexpr int tiles =
      tiles_in_flight(source_t<In>::leaves(), items, 32, lesser(4, items_within(512, items* bits)));
  static constexpr int block_tiles = tiles * block_threads;
  static constexpr int block_items = block_tiles * items;
  static constexpr int block_bytes = block_items / 8 * bits;
};

/// A copy of records, which takes so much shared memory for each.
template <int ItemBytes>
struct staged_policy {
  static constexpr int max_item_bytes = 640;
  static constexpr int threads = ItemBytes > 320 ? 64 : 128;
  static constexpr int lane_items = greater(192 / greater(ItemBytes, 1), 1);
  static constexpr int block_items = threads * lane_items;
};

/// A copy to or from the two parts of a concatenation. A bit of a cell says which has each item.
template <class In>
struct concat_policy {
  using item = value_t<In>;
  static constexpr int threads = 128;
  static constexpr int items = lesser(items_to_load<item>(source_t<In>::leaves()), 32);
  static constexpr int rounds = greater(128 / (items * bytes_of<item>), 1);
  static constexpr int tiles = tiles_in_flight(source_t<In>::leaves(), items, 64, rounds);
  static constexpr int block_items = threads * rounds * items;
};

template <class In>
constexpr int reduce_items() {
  constexpr profile source = source_t<In>::leaves();
  return source.traffic > 0 ? source.tile_items : items_within(max_word_bytes, sizeof(value_t<In>));
}

/// A reduction to a `T`, in tiles of `N`.
template <int N, class In, class T>
struct reduce_policy {
  static constexpr profile source = source_t<In>::leaves();

  static constexpr int items = N;
  static constexpr int tiles = greater(tiles_in_flight(source, N, 64, 4), 2);
  static constexpr int block_tiles = tiles * block_threads;

  /// Up to this many tiles, one block is quicker than a second kernel.
  static constexpr int lone_block_tiles = 16 * block_threads;

  /// Enough that the last to finish hold nothing up, and few enough for a lone block to fold.
  static constexpr int max_blocks = 8192;

  /// Whether arithmetic is likely to be the limit. So is each block's last step then, and a
  /// multiprocessor gets only a few blocks.
  static constexpr bool is_heavy = N * sizeof(T) > 64;
  static constexpr int heavy_blocks = 12;

  /// How many blocks must fit a multiprocessor. Unless it is told a number, nvcc saves registers by
  /// waiting for one load before the next. Told 1, it spends so many on a heavy fold or a functor
  /// that too few warps are left to hide the loads, even where a tile and a value are only a word.
  static constexpr bool is_small = sizeof(T) <= max_word_bytes && tile_registers(source, N) <= 8;
  static constexpr int blocks = is_small && (is_heavy || source.runs_code)
                                    ? blocks_that_fit(is_heavy ? 3 : 4, block_threads)
                                    : 1;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
