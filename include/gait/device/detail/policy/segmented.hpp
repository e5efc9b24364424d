#pragma once

#include "../../../detail/fold.hpp"
#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Rows and segments, folded in a `T`.
template <class In, class T, class Op, bool HasOffsets>
struct segmented_policy {
  static constexpr profile source = source_t<In>::leaves();
  static constexpr int threads = 128;

  using held = narrower_t<value_t<In>, T>;
  static constexpr int items = items_to_load<held>(source);

  /// The shared memory of a tile: its items, any padding, and their fold.
  static constexpr int tile_bytes =
      (items > 1 ? bytes_of<shared_storage<held, items, padding_period<held>(items)>> : 0) +
      bytes_of<T>;

  static constexpr int most_tiles =
      lesser(items_within(backend::shared_bytes_for_a_thread - bytes_of<T>, tile_bytes), 8);

  /// A lane loads a power of two at once, of about 64 bytes.
  static constexpr int item_bytes = source.traffic > 0 ? lesser(source.traffic, bytes_of<held>)
                                                       : bytes_of<held>;
  static constexpr int tiles_at_once =
      lesser(items_within(64 / items, item_bytes),
             items_within(tiles_in_flight(source, items, 64, most_tiles), 1));

  /// Its tiles in a window. To move one and to find the ends of its segments takes as many
  /// instructions as to read a few. Only a plain sum of integers can spare those.
  static constexpr bool is_cheap = is_integer_sum<Op, T> && !source.locates_tiles;
  static constexpr int tiles = is_cheap ? tiles_at_once : most_tiles;

  /// The items that a block's windows have at once.
  static constexpr int block_items = threads * tiles * items;

  /// About how many registers a thread needs, and so how many blocks share a multiprocessor's.
  static constexpr int for_the_schedule = (HasOffsets ? 48 : 40) + (source.locates_tiles ? 16 : 0);
  static constexpr int for_loads = tiles_at_once * tile_registers(source, items);
  static constexpr int for_items = greater(items * registers_of<held> - 16, 0);
  static constexpr int for_folds = is_cheap ? 0 : 8 * lesser(registers_of<T> - 1, 4);
  static constexpr int registers = for_the_schedule + for_loads + for_items + for_folds;
  static constexpr int most_blocks = clamp((64 << 10) / (threads * registers), 3, 7);
  static constexpr int blocks = sizeof(T) > max_word_bytes ? 1
                                                           : blocks_that_fit(most_blocks, threads);

  /// How many share it in all, with the shared memory that the runtime keeps for each.
  static int blocks_within(backend::device_size device) {
    constexpr int thread_bytes = tiles * tile_bytes + bytes_of<T>;
    return clamp(device.shared_bytes / (threads * thread_bytes + 2048), 1, most_blocks);
  }

  /// For how many windows a warp keeps to rows: about 8 KiB, or 16 if it has much to compute. Half
  /// as much is better where narrow rows give it much to write, except over the smallest items.
  static int row_windows(std::int64_t width) {
    constexpr int traffic = greater(source.traffic, 1);
    constexpr int lane_bytes = source.locates_tiles || bytes_of<held> > traffic ? 512 : 256;
    constexpr int usual = clamp(lane_bytes / (tiles * items * traffic), 2, 4);
    return width <= (traffic > 2 ? 32 : 4) ? usual / 2 : usual;
  }

  /// Short rows are spread over so many blocks for each multiprocessor.
  static constexpr int least_row_blocks = 16;

  /// A row of up to so many of a block's windows stays whole, and needs no second kernel.
  static constexpr int whole_row_windows = 8;

  /// The bytes of offsets that a lane reads ahead. A window of many items holds more segments.
  /// Others need the registers for their loads.
  static constexpr int offset_bytes = tiles * items > 32 ? 16 : 8;
};

/// Each thread of the kernel that joins the carries of blocks takes so many.
inline constexpr int carries_for_a_thread = 4;

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
