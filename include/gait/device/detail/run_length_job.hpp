#pragma once

#include "select_job.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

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

/// The values are those of `unique`. Each run's head writes the length of the run before it.
template <class In, class Values, class Lengths, class Count, class Equal>
struct run_length_job {
  using summary = run_summary;
  using value = value_t<In>;
  static constexpr int items = staged_items<In, value>();
  static constexpr bool wants_odd_rounds = false;
  static constexpr bool needs_predecessor = true;

  /// A tile's heads, a bit for each item.
  using marks = unsigned_t<ceil_div(items, 8)>;

  /// The room of the values later holds the places of heads: at least a cell of marks' for each
  /// lane.
  GAIT_HOST_DEVICE static constexpr int value_bytes(int rounds) {
    return gang_size * greater(rounds * items * bytes_of<value>, 32 * bytes_of<std::uint16_t>);
  }
  GAIT_HOST_DEVICE static constexpr int room_bytes(int rounds) {
    return value_bytes(rounds) + rounds * gang_size * bytes_of<marks>;
  }

  __device__ __forceinline__ void operator()(const chunk<summary, items>& chunk) {
    const stage<value> room(chunk.room);
    const stage<marks> heads(chunk.room + value_bytes(chunk.rounds));
    int last_tile = 0; // The last with a head in it.
    const int runs = detail::stage_kept(in, rule, chunk, room, [&](int tile, unsigned found) {
      heads.put(tile, static_cast<marks>(found));
      const unsigned lanes = backend::gang_vote(found != 0);
      if (lanes != 0) last_tile = tile - lane_in_gang() + highest_bit(lanes);
    });
    backend::sync_gang();

    run_summary own{runs, 0};
    if (runs > 0) own.last_head = chunk.first + last_tile * items + highest_bit(heads[last_tile]);

    folder<run_summary, join_runs> join{};
    const run_summary before = chunk.fold_before(own, join, {});
    if (runs > 0) {
      room.write(detail::advanced(values, before.runs), runs);
      write_lengths(chunk, heads, runs, before);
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
  /// Lists the places of the heads, and subtracts them. If there is no room for all of the `runs`,
  /// it takes a cell of marks from each lane at a time.
  __device__ __forceinline__ void write_lengths(const chunk<summary, items>& chunk,
                                                stage<marks> heads, int runs, run_summary before) {
    constexpr int cell_tiles = 4 / bytes_of<marks>;
    constexpr int tile_bits = 8 * bytes_of<marks>;
    const stage<std::uint16_t> places(chunk.room);
    const auto marks_in = [&](int cell) {
      return read_word<4>(reinterpret_cast<const unsigned char*>(heads.items) + 4 * cell).cell[0];
    };
    const int lane = lane_in_gang();
    const int cell_count = ceil_div(ceil_div(chunk.count(), items), cell_tiles);
    const bool all_fit = runs * bytes_of<std::uint16_t> <= value_bytes(chunk.rounds);
    const int lane_cells = all_fit ? ceil_div(cell_count, gang_size) : 1;

    GAIT_DETAIL_NO_UNROLL
    for (int done = 0; done < cell_count; done += gang_size * lane_cells) {
      const int begin = done + lane * lane_cells;
      const int end = lesser(begin + lane_cells, cell_count);
      int own = 0;
      GAIT_DETAIL_NO_UNROLL
      for (int cell = begin; cell < end; ++cell) own += bit_count(marks_in(cell));
      int next = backend::gang_sum(own);
      const int found = detail::from_lane(next, gang_size - 1);
      if (found == 0) continue;

      backend::sync_gang();
      GAIT_DETAIL_NO_UNROLL
      for (int cell = end - 1; cell >= begin; --cell) {
        for (unsigned bits = marks_in(cell); bits != 0;) {
          const int bit = highest_bit(bits);
          const int place = (cell * cell_tiles + bit / tile_bits) * items + bit % tile_bits;
          places.put(--next, static_cast<std::uint16_t>(place));
          bits ^= 1U << bit;
        }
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

} // namespace gait::detail
#endif
