#pragma once

#include "select_job.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// How many runs start in some items, and where the last of them does; 0 if none.
struct run_summary {
  std::int64_t runs;
  std::int64_t last_head;
};

struct join_runs {
  __device__ __forceinline__ run_summary operator()(run_summary a, run_summary b) const {
    return {a.runs + b.runs, greater(a.last_head, b.last_head)};
  }
};

/// Counting a tile's heads costs as much for 4 items as for 16, so it has up to two words of them.
template <class In>
GAIT_HOST_DEVICE constexpr int run_items() {
  constexpr profile source = source_t<In>::leaves();
  constexpr int item_bytes = greater(source.traffic, bytes_of<value_t<In>>);
  constexpr int in_two_words = lesser(items_within(2 * max_word_bytes, item_bytes), 16);
  return greater(staged_items<In, value_t<In>>(), lesser(in_two_words, source.max_tile_items));
}

/// The values are those of `unique`. Each run's head writes the length of the run before it.
template <class In, class Values, class Lengths, class Count, class Equal>
struct run_length_job {
  using summary = run_summary;
  using value = value_t<In>;
  static constexpr int items = run_items<In>();
  static constexpr bool wants_odd_rounds = false;
  static constexpr bool needs_predecessor = true;

  /// A tile's heads, a bit for each item.
  using marks = unsigned_t<ceil_div(items, 8)>;

  /// The room of the values later holds the places of a cell of marks for each lane.
  GAIT_HOST_DEVICE static constexpr int value_bytes(int rounds) {
    return gang_size * greater(rounds * items * bytes_of<value>, 32 * bytes_of<std::uint16_t>);
  }
  GAIT_HOST_DEVICE static constexpr int room_bytes(int rounds) {
    return value_bytes(rounds) + rounds * gang_size * bytes_of<marks>;
  }

  __device__ __forceinline__ void operator()(const chunk<summary, items>& chunk) {
    const stage<value> room(chunk.room);
    const stage<marks> heads(backend::gang_uniform(chunk.room + value_bytes(chunk.rounds)));
    int last_tile = 0; // This lane's last with a head in it.
    const int runs = detail::stage_kept(in, rule, chunk, room, [&](int tile, unsigned found) {
      heads.put(tile, static_cast<marks>(found));
      if (found != 0) last_tile = tile;
    });
    last_tile = backend::gang_max(last_tile);
    backend::sync_gang();

    run_summary own{runs, 0};
    if (runs > 0) own.last_head = chunk.first + last_tile * items + highest_bit(heads[last_tile]);

    folder<run_summary, join_runs> join{};
    const run_summary before = chunk.fold_before(own, join, {});
    if (runs > 0) {
      room.write(detail::advanced(values, before.runs), runs);
      write_lengths(chunk, heads, before);
    }

    if (!chunk.ends_range()) return;
    const run_summary all = join(before, own);
    const std::int64_t length = chunk.first + chunk.left - all.last_head;
    if (all.runs > 0) detail::assign(*detail::advanced(lengths, all.runs - 1), length);
    detail::assign(*count, all.runs);
  }

  __device__ __forceinline__ void try_out() {
    select_job<In, Values, Count, run_heads<Equal>>{in, values, count, rule}.try_out();
    detail::assign(*detail::advanced(lengths, 1), std::int64_t{1});
  }

  In in;
  Values values;
  Lengths lengths;
  Count count;
  run_heads<Equal> rule;

private:
  /// Goes through the marks a cell a lane, lists the places of those heads, and subtracts them.
  __device__ __forceinline__ void write_lengths(const chunk<summary, items>& chunk,
                                                stage<marks> heads, run_summary before) {
    constexpr int cell_tiles = 4 / bytes_of<marks>;
    constexpr int tile_bits = 8 * bytes_of<marks>;
    const stage<std::uint16_t> places(chunk.room);
    const int lane = lane_in_gang();
    const int cell_count = quotient<items * cell_tiles>(chunk.count() + items * cell_tiles - 1);

    GAIT_DETAIL_NO_UNROLL
    for (int cell = lane; cell - lane < cell_count; cell += gang_size) {
      const auto* const address = reinterpret_cast<const unsigned char*>(heads.items) + 4 * cell;
      unsigned bits = cell < cell_count ? read_word<4>(address).cell[0] : 0;
      const gang_count counted = detail::count_marks<32>(bits);
      const int found = counted.all;
      if (found == 0) continue;

      backend::sync_gang();
      for (int next = counted.before + bit_count(bits); bits != 0;) {
        const int bit = highest_bit(bits);
        const int place =
            cell * cell_tiles * items + bit - quotient<tile_bits>(bit) * (tile_bits - items);
        places.put(--next, static_cast<std::uint16_t>(place));
        bits ^= 1U << bit;
      }
      backend::sync_gang();

      if (lane == 0 && before.runs > 0) {
        detail::assign(*detail::advanced(lengths, before.runs - 1),
                       chunk.first + places[0] - before.last_head);
      }
      const Lengths out = detail::advanced(lengths, before.runs);
      GAIT_DETAIL_NO_UNROLL
      for (int run = lane; run + 1 < found; run += gang_size) {
        detail::assign(*detail::advanced(out, run), std::int64_t{places[run + 1] - places[run]});
      }
      before = {before.runs + found, chunk.first + places[found - 1]};
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
