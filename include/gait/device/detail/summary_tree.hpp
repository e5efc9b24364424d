#pragma once

#include "../../backend/memory.hpp"
#include "stage.hpp"

// How a block learns the fold of all the portions before its own, while their blocks still run.
//
// Each block posts a summary of its portion to a slot in scratch memory. Those are the leaves of a
// tree in which 32 nodes have one parent. The portions before number p are then covered by as many
// nodes of each level as the digit of p in base 32 says, and a gang reads a level with one load a
// lane. Where a parent has just become complete, that digit is 0, and the idle gang posts it.
//
// So no block waits for a later one, no chain of waits is longer than the tree is high, and the
// order of the fold depends on no timing.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Each 4 bytes of a summary travel in a 64-bit number that also says that they have arrived, so
/// nothing needs a fence.
template <class Summary>
struct posted {
  static constexpr int count = cells_for<Summary>::size();
  static constexpr std::uint64_t arrived = std::uint64_t{1} << 32;

  __device__ __forceinline__ void post(const Summary& summary) {
    const auto cell = detail::to_cells(summary);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < count; i += 2) {
      backend::post(numbers + i, {{arrived | cell[i], arrived | cell[lesser(i + 1, count - 1)]}});
    }
  }

  /// Whether all of it has arrived. If so, it is in `cell`.
  __device__ __forceinline__ bool peek(cells_for<Summary>& cell) const {
    std::uint64_t all = arrived;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < count; i += 2) {
      const auto pair = backend::peek(numbers + i);
      all &= pair[0] & pair[1];
      cell[i] = static_cast<std::uint32_t>(pair[0]);
      if (i + 1 < count) cell[i + 1] = static_cast<std::uint32_t>(pair[1]);
    }
    return all != 0;
  }

  /// Whole sectors, so that clearing them makes the cache read nothing.
  alignas(max_word_bytes) std::uint64_t numbers[4 * ceil_div<std::size_t>(count, 4)];
};

/// A slot has a line to itself: a post would hold up everyone who waits for a neighbour.
inline constexpr int line_bytes = 128;

template <class Summary>
struct summary_tree {
  static constexpr int digit_bits = 5;
  static constexpr int max_levels = 7;

  /// The slots for `portions`. Nobody reads the summary of the last.
  static std::int64_t slots_for(std::int64_t portions) {
    std::int64_t slots = 0;
    for (std::int64_t nodes = portions - 1; nodes > 0; nodes >>= digit_bits) slots += nodes;
    return slots;
  }

  __device__ __forceinline__ posted<Summary>& slot(std::int64_t number) const {
    return *reinterpret_cast<posted<Summary>*>(slots + number * slot_bytes);
  }

  __device__ __forceinline__ posted<Summary>& node(int level, int index) const {
    std::int64_t number = index;
    GAIT_DETAIL_NO_UNROLL
    for (int below = 0; below < level; ++below) number += last >> digit_bits * below;
    return slot(number);
  }

  /// How many nodes of a level lie between their parent's start and the portion.
  __device__ __forceinline__ static int digit(int portion, int level) {
    return portion >> digit_bits * level & (gang_size - 1);
  }

  __device__ __forceinline__ static int levels_before(int portion) {
    return portion == 0 ? 0 : highest_bit(static_cast<unsigned>(portion)) / digit_bits + 1;
  }

  /// A gang waits for the nodes that `digit` counts, and puts their fold into `found[level]`.
  template <class Fold>
  __device__ __forceinline__ void read_level(int portion, int level, Fold& fold, const Summary& any,
                                             stage<Summary> found) const {
    const int end = portion >> digit_bits * level;
    const bool posts_parent = digit(portion, level) == 0 && end << digit_bits * level == portion;
    const int nodes = posts_parent ? gang_size : digit(portion, level);
    const int lane = lane_in_gang();

    auto cell = detail::to_cells(any);
    bool waits = lane < nodes;
    const auto& mine = node(level, waits ? end - nodes + lane : 0);
    for (;;) {
      if (waits) waits = !mine.peek(cell);
      if (backend::gang_vote(waits) == 0) break;
      backend::pause();
    }
    const Summary folded = detail::gang_scan(detail::from_cells<Summary>(cell), fold, nodes);
    if (lane != nodes - 1) return;
    if (posts_parent) return node(level + 1, end / gang_size - 1).post(folded);
    found.put(level, folded);
  }

  unsigned char* slots;
  int slot_bytes;
  int last; ///< The number of the last portion.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
