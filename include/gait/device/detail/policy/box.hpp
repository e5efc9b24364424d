#pragma once

#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The shape of a box, whatever is done with it.
struct box_tuning {
  static constexpr int threads = block_threads;

  /// How much an operand wants a longer run of memory. A sector that is partly written has to be
  /// read first, so an output whose rows start anywhere wants it most.
  static constexpr int read_need = 7;
  static constexpr int write_need = 13;
  static constexpr int ragged_write_need = 48;

  /// Once every run has so many bytes for each unit of need, a broadcast axis gains more.
  static constexpr int long_run = 38;

  /// The lanes for a long row that is written in tiles.
  static constexpr int row_lanes = 16;

  /// A run of narrow items is moved as cells if it has so many bytes.
  static constexpr int cell_run_bytes = 16;

  /// With so many lines for each thread, it takes several at a time.
  static constexpr int short_lines = 4;

  /// A fold takes all of a shorter axis at once, with the next.
  static constexpr int fused_items = 16;

  /// A shorter copy or reduction takes its items in their order.
  static constexpr int fewest_items = 1024;

  /// So does a copy of rows that are this long, unless a broadcast repeats more than a cache holds.
  static constexpr int long_row_bytes = 1024;
  static constexpr int cached_bytes = 8 << 20;
};

/// How many lines a box may have, unless it has them whole.
struct line_limits {
  int usual;
  int most; ///< To have all of a kept axis.
};

/// Boxes whose threads compute with `Value`s.
template <class Value>
struct box_policy : box_tuning {
  /// Memory is busy only if some blocks read while others compute or write.
  static constexpr int resident_blocks = 4;
  static constexpr int blocks = sizeof(Value) > max_word_bytes
                                    ? 1
                                    : blocks_that_fit(resident_blocks, threads);

  /// The items that a thread takes from an image at once.
  static constexpr int items = sizeof(Value) <= 8 ? 8 : sizeof(Value) <= max_word_bytes ? 4 : 1;

  /// How many lines can wait for their next box, and how many threads can leave others a value.
  static constexpr int lines = lesser(items_within(4096, bytes_of<Value>), 4 * threads);
  static constexpr int slices = lesser(lines, threads);

  /// A block's part of the shared memory, less what the runtime and the agent keep. A job that has
  /// few bytes in all is quicker in many blocks.
  static int image_bytes(backend::device_size device, int kept_bytes, double job_bytes) {
    const int most =
        lesser(device.shared_bytes / resident_blocks - 1024 - 128, 60 << 10) - kept_bytes;
    const double spread = job_bytes / (2 * device.multiprocessors);
    return greater(static_cast<int>(lesser<double>(most, spread)), 4 << 10);
  }

  /// A small box has fewer lines, so that it has about 16 items of each.
  static line_limits within(line_limits limits, int image_bytes, int item_bytes) {
    const int most = greater(image_bytes / (16 * item_bytes), 8);
    return {lesser(limits.usual, most), lesser(limits.most, most)};
  }

  /// Lines are cut into chunks, to have so many blocks for each multiprocessor.
  static constexpr int chunk_blocks = 24;

  /// The most folds of chunks that a job of so many items has, in its scratch memory.
  static std::int64_t most_partials(std::int64_t count) {
    return lesser<std::int64_t>(count / 8, ((4 << 20) - 128) / bytes_of<Value>);
  }

  /// The fewest lines that a scan's box has, where so many lie `side_by_side`: enough for a row of
  /// 128 bytes, or of 256 if it is ragged.
  static int fewest_lines(std::int64_t side_by_side, int item_bytes) {
    const bool is_ragged = side_by_side * item_bytes % sector_bytes != 0;
    return side_by_side == 1 ? 1 : lesser(items_within(is_ragged ? 256 : 128, item_bytes), slices);
  }

  /// Chunks make a scan read twice, so it has them only if even those leave too few blocks.
  static bool scans_in_chunks(std::int64_t all_lines, int fewest, backend::device_size device) {
    return all_lines < fewest * device.multiprocessors * 3 / 2;
  }

  static line_limits lines_to_scan(std::int64_t all_lines, int fewest,
                                   backend::device_size device) {
    if (scans_in_chunks(all_lines, fewest, device)) return {slices, lines};
    const int usual =
        greater(valid_items(all_lines / (2 * device.multiprocessors), slices), fewest);
    return {usual,
            greater(valid_items(all_lines / (device.multiprocessors * 7 / 5), lines), usual)};
  }

  /// Rows of so many bytes are scanned quicker by the ordered schedule.
  static constexpr int ordered_row_bytes = 64 << 10;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
