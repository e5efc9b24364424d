#pragma once

#include "../../../collective/head_flags.hpp"
#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

#ifndef GAIT_TUNE_PART
#define GAIT_TUNE_PART 16
#endif
#ifndef GAIT_TUNE_WINDOW
#define GAIT_TUNE_WINDOW 128
#endif
#ifndef GAIT_TUNE_XBLOCKS
#define GAIT_TUNE_XBLOCKS 8
#endif
/// Expansions of `Value`s.
template <class Value, class Out>
struct expand_policy {
  static constexpr int threads = 128;
  static constexpr int blocks = sizeof(Value) > max_word_bytes
                                    ? 1
                                    : blocks_that_fit(GAIT_TUNE_XBLOCKS, threads);

  /// A window has so many items for each lane, and a tile so many.
  static constexpr int lane_items = items_within(GAIT_TUNE_WINDOW, bytes_of<Value>);
  static constexpr int items = items_to_store<sink_t<Out>>(lesser(lane_items, max_word_bytes));

  /// A warp's part has up to so many rounds. Fewer would not pay for its search.
  static constexpr int part_rounds = greater(
      (GAIT_TUNE_PART << 10) / (min_warp_lanes * items * greater(sink_t<Out>::leaves().traffic, 1)),
      1);

  /// The grid has from the first number of blocks for each multiprocessor to the second.
  static constexpr int resident_blocks = 8;
  static constexpr int most_blocks = 2048 / GAIT_TUNE_PART;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
