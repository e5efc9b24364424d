#pragma once

#include "posted.hpp"
#include "shared_array.hpp"
#include "warp_scan.hpp"

// The look-back: how a block learns the fold of all the block tiles before its own, while their
// blocks still run.
//
// Each block posts the aggregate of its tile to a slot in scratch memory. Those are the leaves of a
// tree in which 32 nodes have one parent. The tiles before number t are then covered by as many
// nodes of each level as the digit of t in base 32 says, and a warp reads a level with one load a
// lane. Where a parent has just become complete, that digit is 0, and the idle warp posts it.
//
// So no block waits for a later one, no chain of waits is longer than the tree is high, and the
// order of the fold depends on no timing.

#if GAIT_HAS_GPU
namespace gait::detail {

/// A slot has a line to itself: a post would hold up everyone who waits for a neighbour.
inline constexpr int line_bytes = 128;

template <class Aggregate>
struct look_back_tree {
  static constexpr int digit_bits = 5;
  static constexpr int radix = 1 << digit_bits;
  static constexpr int max_levels = 7;

  /// The slots for `block_tiles`. Nobody reads the aggregate of the last.
  static std::int64_t slots_for(std::int64_t block_tiles) {
    std::int64_t slots = 0;
    for (std::int64_t nodes = block_tiles - 1; nodes > 0; nodes >>= digit_bits) slots += nodes;
    return slots;
  }

  __device__ __forceinline__ posted<Aggregate>& slot(std::int64_t number) const {
    return *reinterpret_cast<posted<Aggregate>*>(slots + number * slot_bytes);
  }

  __device__ __forceinline__ posted<Aggregate>& node(int level, int index) const {
    std::int64_t number = index;
    GAIT_DETAIL_NO_UNROLL
    for (int below = 0; below < level; ++below) number += last >> digit_bits * below;
    return slot(number);
  }

  /// How many nodes of a level lie between their parent's start and the block tile.
  __device__ __forceinline__ static int digit(int block_tile, int level) {
    return block_tile >> digit_bits * level & (radix - 1);
  }

  __device__ __forceinline__ static int levels_before(int block_tile) {
    return block_tile == 0 ? 0 : highest_bit(static_cast<unsigned>(block_tile)) / digit_bits + 1;
  }

  /// A warp waits for the nodes that `digit` counts, and puts their fold into `found[level]`.
  template <class Fold>
  __device__ __forceinline__ void read_level(int block_tile, int level, Fold& fold,
                                             const Aggregate& any,
                                             shared_array<Aggregate> found) const {
    const int end = block_tile >> digit_bits * level;
    const bool posts_parent =
        digit(block_tile, level) == 0 && end << digit_bits * level == block_tile;
    const int nodes = posts_parent ? radix : digit(block_tile, level);
    const int lane = lane_in_warp();

    const bool waits = lane < nodes;
    const Aggregate mine = node(level, waits ? end - nodes + lane : 0).await(waits, any, epoch);
    const Aggregate folded = detail::warp_scan(mine, fold, nodes);
    if (lane != nodes - 1) return;
    if (posts_parent) return node(level + 1, end / radix - 1).post(folded, epoch);
    found.put(level, folded);
  }

  unsigned char* slots;
  int slot_bytes;
  int last; ///< The number of the last block tile.
  std::uint32_t epoch = 1;
};

/// The look-back of one block of `Threads`, each of whose warps has a part of its tile.
template <class Aggregate, int Threads>
struct look_back {
  struct alignas(line_bytes) storage {
    shared_storage<Aggregate, Threads / min_warp_lanes> of_warp;
    shared_storage<Aggregate, look_back_tree<Aggregate>::max_levels> of_level;
    int block_tile;
  };

  /// The fold of `init` and the aggregates of all earlier warps, given this one's. Every thread of
  /// the block calls it, once it has read its items. When it returns, those warps have read theirs.
  template <class Fold>
  __device__ __forceinline__ Aggregate prefix(const Aggregate& own, Fold& fold,
                                              const Aggregate& init) const {
    constexpr int warps = Threads / warp_lanes;
    const shared_array<Aggregate> of_warp = *shared.of_warp;
    const shared_array<Aggregate> of_level = *shared.of_level;
    if (lane_in_warp() == 0) of_warp.put(warp, own);
    __syncthreads();

    if (threadIdx.x == Threads - 1 && block_tile < tree.last) {
      tree.node(0, block_tile).post(of_warp.fold(of_warp[0], fold, 1, warps), tree.epoch);
    }

    // A level may wait for the one below it, so two never share a wave.
    const int levels = tree.levels_before(block_tile);
    constexpr int spacing = backend::max_warp_lanes / warp_lanes;
    if (warp % spacing == 0) {
      GAIT_DETAIL_NO_UNROLL
      for (int level = warp / spacing; level < levels; level += warps / spacing) {
        tree.read_level(block_tile, level, fold, init, of_level);
      }
    }
    const Aggregate in_block = of_warp.fold(of_warp[0], fold, 1, warp);
    __syncthreads();

    Aggregate before = init;
    GAIT_DETAIL_NO_UNROLL
    for (int level = levels - 1; level >= 0; --level) {
      if (tree.digit(block_tile, level) > 0) before = fold(before, of_level[level]);
    }
    return warp == 0 ? before : fold(before, in_block);
  }

  look_back_tree<Aggregate> tree;
  storage& shared;
  int block_tile;
  int warp;
};

} // namespace gait::detail
#endif
