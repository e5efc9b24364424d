#pragma once

#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Scans, selects and folds by key, in tiles of `N` that a thread computes with as `Value`s. Unless
/// it `MayBeLight`, the agent has other work that takes many registers.
///
/// The more of the range that waits in shared memory, the less the look-back costs, as long as
/// several blocks are resident. Four of 8 warps leave a thread 64 registers. Where that is too few,
/// five of 4 warps leave it 96, and a tile of very many fields is allowed more still.
template <int N, class In, class Value, bool MayBeLight = true>
struct ordered_policy {
  static constexpr profile source = source_t<In>::leaves();
  static constexpr int unpacked = N * registers_of<Value>;
  static constexpr bool is_heavy = !MayBeLight || sizeof(Value) > 8 || unpacked > 16 ||
                                   source.wide_columns > 2 || tile_registers(source, N) > 24;

  static constexpr int resident_blocks = is_heavy ? 5 : 4;

  static constexpr bool is_very_heavy =
      unpacked > 32 || (!MayBeLight && (sizeof(Value) > 8 || tile_registers(source, N) > 32));

  static constexpr int items = N;
  static constexpr int tiles = tiles_in_flight(source, N, is_heavy ? 48 : 32, 8);
  static constexpr int threads = is_heavy ? 128 : 256;
  static constexpr int blocks = sizeof(Value) > max_word_bytes
                                    ? 1
                                    : blocks_that_fit(is_very_heavy ? 3 : resident_blocks, threads);

  /// A block's part of the shared memory, less what the runtime keeps.
  static int shared_bytes(backend::device_size device) {
    return clamp(device.shared_bytes / resident_blocks - 1024, 15 << 10, 56 << 10);
  }

  /// A block that moves much more than it holds needs the cache more than the shared memory.
  static constexpr int most_traffic = 88 << 10;

  /// A short range is quicker in many blocks: so many for each multiprocessor.
  static constexpr int least_blocks = 2;
};

/// A select by the cells of a bitmap. More of their small tiles in flight would spill.
template <int N, class Cells>
struct cell_policy : ordered_policy<N, Cells, std::uint32_t> {
  static constexpr int tiles = lesser(ordered_policy<N, Cells, std::uint32_t>::tiles, 2);
};

/// Counting a tile's heads costs as much for 4 items as for 16, so it has up to so many `Words` of
/// them.
template <class In, int Words>
GAIT_HOST_DEVICE constexpr int run_items() {
  constexpr profile source = source_t<In>::leaves();
  constexpr int item_bytes = greater(source.traffic, bytes_of<value_t<In>>);
  constexpr int in_words = lesser(items_within(Words * max_word_bytes, item_bytes), 16);
  return greater(items_to_load<value_t<In>>(source), lesser(in_words, source.max_tile_items));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
