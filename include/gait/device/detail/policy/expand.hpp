#pragma once

#include "../../../collective/head_flags.hpp"
#include "common.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Expansions of the items of `Values`.
template <class Values, class Out>
struct expand_policy {
  using value = value_t<Values>;
  static constexpr profile source = source_t<Values>::leaves();
  static constexpr bool is_heavy = source.locates_tiles || tile_registers(source, 4) > 16;

  static constexpr int threads = 128;
  static constexpr int blocks = sizeof(value) > max_word_bytes
                                    ? 1
                                    : blocks_that_fit(is_heavy ? 5 : 8, threads);

  /// A window has so many items for each lane, and a tile so many.
  static constexpr int lane_items = items_within(128, bytes_of<value>);
  static constexpr int items = items_to_store<sink_t<Out>>(lesser(lane_items, max_word_bytes));

  /// A warp's part has up to so many rounds. Fewer would not pay for its search.
  static constexpr int part_rounds =
      greater((8 << 10) / (min_warp_lanes * items * greater(sink_t<Out>::leaves().traffic, 1)), 1);

  /// The grid has from the first number of blocks for each multiprocessor to the second.
  static constexpr int resident_blocks = 8;
  static constexpr int most_blocks = 128;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
