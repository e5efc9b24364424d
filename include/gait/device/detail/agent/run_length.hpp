#pragma once

#include "select.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// How many runs start in some items, and where the last of them does; 0 if none.
struct run_aggregate {
  std::int64_t runs;
  std::int64_t last_head;
};

struct join_runs {
  __device__ __forceinline__ run_aggregate operator()(run_aggregate a, run_aggregate b) const {
    return {a.runs + b.runs, greater(a.last_head, b.last_head)};
  }
};

/// The values are those of `unique`. Each run's head writes the length of the run before it.
template <class In, class Values, class Lengths, class Count, class Equal>
struct run_length_agent {
  using aggregate = run_aggregate;
  using held = value_t<In>;
  static constexpr int items = run_items<In>();
  using policy = ordered_policy<items, In, held>;
  static constexpr int traffic = greater(policy::source.traffic, 1);
  static constexpr bool wants_odd_rounds = false;
  static constexpr bool needs_predecessor = true;

  /// A tile's heads, a bit for each item.
  using flags = unsigned_t<ceil_div(items, 8)>;

  /// The room of the values later holds the places of a cell of flags for each lane.
  GAIT_HOST_DEVICE static constexpr int value_bytes(int rounds) {
    return greater(rounds * items * bytes_of<held>, 32 * bytes_of<std::uint16_t>);
  }
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) {
    return value_bytes(rounds) + rounds * bytes_of<flags>;
  }

  __device__ __forceinline__ void operator()(const warp_tile<aggregate, policy>& own) {
    const shared_array<held> room(own.room);
    const shared_array<flags> heads(
        backend::uniform(own.room + warp_lanes * value_bytes(own.rounds)));
    int last_tile = 0; // This lane's last with a head in it.
    const int runs = detail::compact(in, rule, own, room, [&](int tile, unsigned found) {
      heads.put(tile, static_cast<flags>(found));
      if (found != 0) last_tile = tile;
    });
    last_tile = backend::warp_max(last_tile);
    backend::sync_warp();

    run_aggregate here{runs, 0};
    if (runs > 0) here.last_head = own.first + last_tile * items + highest_bit(heads[last_tile]);

    folder<run_aggregate, join_runs> join{};
    const run_aggregate before = own.earlier.prefix(here, join, {});
    if (runs > 0) {
      room.write(detail::advanced(values, before.runs), runs);
      write_lengths(own, heads, before);
    }

    if (!own.ends_range()) return;
    const run_aggregate all = join(before, here);
    const std::int64_t length = own.first + own.left - all.last_head;
    if (all.runs > 0) detail::assign(*detail::advanced(lengths, all.runs - 1), length);
    detail::assign(*count, all.runs);
  }

  In in;
  Values values;
  Lengths lengths;
  Count count;
  run_heads<Equal> rule;

private:
  /// Goes through the flags a cell a lane, lists the places of those heads, and subtracts them.
  __device__ __forceinline__ void write_lengths(const warp_tile<aggregate, policy>& own,
                                                shared_array<flags> heads, run_aggregate before) {
    constexpr int cell_tiles = 4 / bytes_of<flags>;
    constexpr int tile_bits = 8 * bytes_of<flags>;
    const shared_array<std::uint16_t> places(own.room);
    const int lane = lane_in_warp();
    const int cell_count = quotient<items * cell_tiles>(own.count() + items * cell_tiles - 1);

    GAIT_DETAIL_NO_UNROLL
    for (int cell = lane; cell - lane < cell_count; cell += warp_lanes) {
      const auto* const address = reinterpret_cast<const unsigned char*>(heads.items) + 4 * cell;
      unsigned bits = cell < cell_count ? read_word<4>(address).cell[0] : 0;
      const warp_count counted = detail::count_flags<32>(bits);
      const int found = counted.all;
      if (found == 0) continue;

      backend::sync_warp();
      for (int next = counted.before + bit_count(bits); bits != 0;) {
        const int bit = highest_bit(bits);
        const int place =
            cell * cell_tiles * items + bit - quotient<tile_bits>(bit) * (tile_bits - items);
        places.put(--next, static_cast<std::uint16_t>(place));
        bits ^= 1U << bit;
      }
      backend::sync_warp();

      if (lane == 0 && before.runs > 0) {
        detail::assign(*detail::advanced(lengths, before.runs - 1),
                       own.first + places[0] - before.last_head);
      }
      const Lengths out = detail::advanced(lengths, before.runs);
      GAIT_DETAIL_NO_UNROLL
      for (int run = lane; run + 1 < found; run += warp_lanes) {
        detail::assign(*detail::advanced(out, run), std::int64_t{places[run + 1] - places[run]});
      }
      before = {before.runs + found, own.first + places[found - 1]};
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
