#pragma once

#include "summary_tree.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int block_gangs = block_threads / gang_size;

/// Five blocks on a multiprocessor leave a thread 24 registers for its loads. If that is too few
/// for two tiles, four blocks are better. So they are for a field of 4 bytes or more: it gives
/// little to compute for what it reads, and most registers can go to the loads.
template <class In, int N>
struct chunk_tuning {
  static constexpr profile source = source_t<In>::leaves();
  static constexpr bool mostly_waits = is_one_field(source) && source.widest_item >= 4;
  static constexpr bool is_light = !mostly_waits && tiles_in_flight<In, N>(24) > 1;
  static constexpr int in_flight = tiles_in_flight<In, N>(is_light ? 24 : mostly_waits ? 48 : 32);
  static constexpr int blocks = is_light ? 5 : 4;
};

/// What the gangs of a block tell each other.
template <class Summary>
struct alignas(line_bytes) block_notes {
  stage_room<Summary, block_gangs> of_gang;
  stage_room<Summary, summary_tree<Summary>::max_levels> of_level;
  int portion;
};

/// A gang's part of its block's portion: `rounds` times a tile for each lane, or what is left.
template <class Summary, int N>
struct chunk {
  /// Calls `visit(tile, items, valid)` once a round, with this lane's tile, counted from the start
  /// of the chunk. Of its items the first `valid` belong to the range, and the rest are copies.
  template <class In, class Visit>
  __device__ __forceinline__ void read(const In& in, Visit visit) const {
    constexpr int in_flight = chunk_tuning<In, N>::in_flight;
    constexpr int round_items = gang_size * N;
    const int lane = lane_in_gang();
    const int valid = valid_items(left, rounds * round_items + N);
    const int inner_rounds = (valid - N) / round_items;
    const int last_inner = (inner_rounds - 1) * gang_size + lane;
    const In start = detail::advanced(in, first);
    const auto source = detail::lower<use::reading>(start);

    GAIT_DETAIL_NO_UNROLL
    for (int round = 0; round * round_items < count();) {
      const int tile = round * gang_size + lane;
      if (round >= inner_rounds || (round == 0 && first == 0)) {
        visit(tile, detail::read_partial_tile<N>(start, tile * N, valid, *start),
              clamp(valid - tile * N, 0, N));
        ++round;
        continue;
      }

      // Loads overlap only if no branch is between them, so the last round stands in for any more.
      const int taken = lesser(in_flight, inner_rounds - round);
      const auto fetch = [&](int k) {
        const auto stand_in =
            static_cast<unsigned>(k == 0 ? tile : lesser(tile + k * gang_size, last_inner));
        return detail::moved(source, stand_in * N).template fetch<N>(true);
      };
      auto pending = detail::make_array<decltype(fetch(0)), in_flight>(fetch);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < in_flight; ++k) {
        if (k == 0 || k < taken) visit(tile + k * gang_size, pending[k](), N);
      }
      round += taken;
    }
  }

  /// The fold of `init` and the summaries of all earlier chunks, given this one's. Every thread of
  /// the block calls it, once it has read its items. When it returns, those chunks have been read.
  template <class Fold>
  __device__ __forceinline__ Summary fold_before(const Summary& own, Fold& fold,
                                                 const Summary& init) const {
    const stage<Summary> of_gang = *notes.of_gang;
    const stage<Summary> of_level = *notes.of_level;
    if (lane_in_gang() == 0) of_gang.put(gang, own);
    __syncthreads();

    if (threadIdx.x == block_threads - 1 && portion < tree.last) {
      tree.node(0, portion).post(fold.of(of_gang.template tile<block_gangs>(0)));
    }

    // A level may wait for the one below it, so two never share a wave.
    const int levels = tree.levels_before(portion);
    constexpr int spacing = backend::max_warp_size / gang_size;
    if (gang % spacing == 0) {
      GAIT_DETAIL_NO_UNROLL
      for (int level = gang / spacing; level < levels; level += block_gangs / spacing) {
        tree.read_level(portion, level, fold, init, of_level);
      }
    }
    const Summary in_block = of_gang.fold(of_gang[0], fold, 1, gang);
    __syncthreads();

    Summary before = init;
    GAIT_DETAIL_NO_UNROLL
    for (int level = levels - 1; level >= 0; --level) {
      if (tree.digit(portion, level) > 0) before = fold(before, of_level[level]);
    }
    return gang == 0 ? before : fold(before, in_block);
  }

  __device__ __forceinline__ int count() const { return valid_items(left, rounds * gang_size * N); }

  /// Whether this thread is the last of the last block.
  __device__ __forceinline__ bool ends_range() const {
    return portion == tree.last && threadIdx.x == block_threads - 1;
  }

  summary_tree<Summary> tree;
  block_notes<Summary>& notes;
  unsigned char* room; ///< The gang's own shared memory.
  const void* saved;   ///< The item before the chunk as it was, or null if it is still so.
  int portion;
  int gang;
  int rounds;
  std::int64_t first; ///< The index of the first item.
  std::int64_t left;  ///< The items from there to the end of the range.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
