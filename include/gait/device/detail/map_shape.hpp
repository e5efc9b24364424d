#pragma once

#include "launch.hpp"

// How the work of reading one range and writing another is cut up.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Items a tile: neighbouring threads write neighbouring words, or else neighbouring items.
template <class In, class Out>
GAIT_HOST_DEVICE constexpr int map_items() {
  using records = records_of<sink_t<Out>>;
  constexpr profile sink = sink_t<Out>::leaves();
  const int written = sink.wide_stores          ? sink.tile_items
                      : records::are_possible() ? records::tile_items
                                                : 1;
  return lesser(written, source_t<In>::leaves().max_tile_items);
}

/// A block of `threads`, each of which has `tiles` tiles of `items` in flight.
template <int Items, int Tiles, int Threads>
struct block_shape {
  static constexpr int items = Items;
  static constexpr int tiles = Tiles;
  static constexpr int threads = Threads;
  static constexpr int block_tiles = Tiles * Threads;
};

/// A block reads ahead for the one that starts so many threads later: about half of those that a
/// large device holds at once.
inline constexpr int lead_threads = 1 << 17;

template <int N, class In, class Out>
struct map_tuning {
  static constexpr profile source = source_t<In>::leaves();
  static constexpr profile sink = sink_t<Out>::leaves();

  /// Stores are not waited for, so they need no second tile to keep the memory busy.
  static constexpr bool mostly_writes = source.traffic > 0 && sink.traffic > source.traffic;

  /// Whether it writes more than it reads, without counting the gaps of a strided output.
  static constexpr bool reads_ahead =
      sink.wide_stores && (mostly_writes || source.packed_columns > 0);

  /// Enough to keep the memory busy, and few enough to leave registers for many threads. A tile
  /// of packed items is only a few bytes.
  static constexpr int tiles() {
    if (N > 1 && source.packed_columns > 0 && source.traffic <= 2 * source.packed_columns) return 2;
    if (N > 1) return mostly_writes || N * source.traffic > 4 * max_word_bytes ? 1 : 2;
    const bool has_large_items = source.widest_item >= 8;
    if (source.traffic >= sector_bytes && (has_large_items || source.record.possible)) return 1;
    return has_large_items ? 2 : 4;
  }

  /// Where there are rows, a warp at the end of one takes longer, and in a small block it keeps few
  /// others' registers waiting. But blocks take time to start, and one that moves under 4 KiB is
  /// done sooner than the next can begin.
  static constexpr int threads() {
    constexpr int few = 64;
    const int small_block_bytes = few * tiles() * N * (source.traffic + sink.traffic);
    if (N == 1 || mostly_writes || small_block_bytes < 4096) return block_threads;
    return sink.has_rows || source.has_axes ? few : 2 * few;
  }
};

/// Whether neighbouring items of some column share no sector. One load a thread then keeps the
/// memory busy, and more are up to a tenth slower.
template <class In>
bool has_far_items(const In& in) {
  bool are_far = false;
  auto check = [&](const auto& layout) {
    are_far = are_far || magnitude(layout.spacing.value()) >= sector_bytes;
  };
  detail::lower<use::reading>(in).visit_memory(check);
  return are_far;
}

/// Calls `run` with the `block_shape` that suits these ranges, which are not empty.
template <class In, class Out, class Run>
status_t with_map_shape(const In& in, const Out& out, Run run) {
  using records = records_of<sink_t<Out>>;
  const auto falls_back = [&] {
    if constexpr (records::are_possible()) {
      if (!records::are_found_in(detail::lower<use::writing>(out))) return true;
    }
    return detail::is_sparse(in);
  };
  constexpr bool may_fall_back = source_t<In>::leaves().may_be_sparse || records::are_possible();
  return detail::with_tile_items<map_items<In, Out>(), may_fall_back>(falls_back, [&](auto items) {
    constexpr int N = decltype(items)::value;
    using tuning = map_tuning<N, In, Out>;
    if constexpr (N == 1 && tuning::source.may_be_sparse && tuning::source.record.possible) {
      if (detail::has_far_items(in)) return run(block_shape<1, 1, tuning::threads()>{});
    }
    return run(block_shape<N, tuning::tiles(), tuning::threads()>{});
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
