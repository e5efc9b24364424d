#pragma once

#include "common.hpp"

#include <cstdlib>
inline int TUNE(const char* name, int usual) { const char* v = std::getenv(name); return v ? std::atoi(v) : usual; }

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Jobs on tensors, whose threads compute with `Value`s.
template <class Value>
struct box_policy {
  static constexpr int threads = block_threads;

  /// Memory is busy only if some blocks read while others compute or write.
  static constexpr int turns = 5;
  static constexpr int blocks = sizeof(Value) > max_word_bytes ? 1 : blocks_that_fit(4, threads);

  /// The items that a thread takes from an image at once.
  static constexpr int items = sizeof(Value) <= 8 ? 8 : sizeof(Value) <= max_word_bytes ? 4 : 1;

  /// How many threads can leave a value for the others.
  static constexpr int slices = lesser(items_within(4096, bytes_of<Value>), threads);

  /// A block's part of the shared memory, less what the runtime and the agent keep. A job that has
  /// few bytes in all is quicker in many blocks.
  static int image_bytes(backend::device_size device, int kept_bytes, double job_bytes) {
    const int most = lesser(device.shared_bytes / TUNE("TURNS", turns) - 1024, 60 << 10) - kept_bytes;
    const double spread = job_bytes / (2 * device.multiprocessors);
    return greater(static_cast<int>(lesser<double>(most, spread)), 4 << 10);
  }

  /// A shorter copy or reduction takes its items in their order.
  static constexpr int fewest_items = 1024;

  /// A fold cuts its lines into chunks, to have so many blocks for each multiprocessor.
  static int fold_blocks() { return TUNE("FOLD", 16); }

  /// A scan must read twice for that. So it first takes fewer lines in a block, down to a row of
  /// these bytes, and only has chunks if that still leaves multiprocessors idle.
  static int scan_blocks() { return TUNE("SCAN", 4); }
  static int least_row_bytes() { return TUNE("ROW", 64); }

  /// Up to so many rows, of at least so many items, are quicker with a look-back.
  static std::int64_t few_rows() { return TUNE("FEW", 1024); }
  static std::int64_t long_row() { return TUNE("LONG", 16384); }

  /// The chunks' values take at most so much scratch memory, and one for so many items.
  static constexpr std::int64_t most_scratch_bytes = (4 << 20) - 256;
  static constexpr int least_chunk_items = 64;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
