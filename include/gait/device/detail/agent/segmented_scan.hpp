#pragma once

#include "../../../collective/head_flags.hpp"
#include "../../../collective/segmented_scan.hpp"
#include "../schedule/segment_walk.hpp"
#include "scan.hpp"
#include "select_rules.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A head wherever a key differs from the one before.
template <class Keys, class Equal>
struct heads_by_keys {
  using key = value_t<Keys>;
  static constexpr int most_items = loading_policy<Keys>::items;
  static constexpr bool is_light = !loading_policy<Keys>::is_heavy;
  static constexpr bool needs_predecessor = true;
  static constexpr int traffic = source_t<Keys>::leaves().traffic;

  template <class Tile>
  __device__ __forceinline__ void mark(const Tile& own, head_flags flags) {
    using reading = ordered_policy<lesser(most_items, Tile::N), Keys, key, !Tile::policy::is_heavy>;
    constexpr int N = reading::items;
    auto flag = rule.template flagger<N>(keys, own);
    own.template read<reading>(keys, [&](int tile, const auto& read, int /*valid*/) {
      const unsigned found = flag(detail::widened_once(read));
      if (found != 0) flags.set(tile * N, found);
    });
  }

  Keys keys;
  run_heads<Equal> rule;
};

/// A head at each offset.
template <class Offsets, class Count>
struct heads_by_offsets {
  static constexpr bool is_light = true;
  static constexpr bool needs_predecessor = false;
  static constexpr int traffic = 0;

  template <class Tile>
  __device__ __forceinline__ void mark(const Tile& own, head_flags flags) const {
    if (own.left == 0) return;
    const auto none = gait::make_constant_iterator(char{});
    segment_walk walk(segments, none, own.first);
    using index = offset_index_t<Offsets>;
    walk.take(own.first, own.count(), [&](int place, index start, char /*none*/) {
      if (start >= static_cast<index>(own.first)) flags.set(place);
    });
  }

  segments_by_offsets<Offsets, Count> segments;
};

/// A `scan_agent` that starts afresh at the `Heads`. For its aggregate, a lane folds only its items
/// from the last of those on.
template <class Inclusive, class In, class Out, class Op, class T, class Heads>
struct segmented_scan_agent : scan_layout<In, Out, T, Heads::is_light> {
  using aggregate = open_fold<T>;
  using layout = scan_layout<In, Out, T, Heads::is_light>;

  using held = typename layout::held;
  using layout::items;
  static constexpr int traffic = layout::traffic + Heads::traffic;
  static constexpr bool needs_predecessor = Heads::needs_predecessor;

  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) {
    return layout::lane_bytes(rounds) + head_flags::lane_bytes(rounds * items);
  }

  const auto& compared() const { return heads.keys; }
  __device__ __forceinline__ index_range<std::int64_t> start() { return heads.segments.start(); }

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    const shared_array<held> room(own.room);
    const head_flags flags{
        reinterpret_cast<unsigned*>(room.items + own.rounds * warp_lanes * items)};
    flags.clear(own.rounds * items);

    heads.mark(own, flags);
    own.read(in, [&](int tile, const auto& read, int /*valid*/) { room.put_tile(tile, read); });
    backend::sync_warp();

    const int begin = lane_in_warp() * own.rounds;
    const int end = lesser(begin + own.rounds, ceil_div(own.count(), items));
    const int head = flags.last_among(begin * items, end * items);
    const int last = quotient<items>(greater(head, begin * items));
    T open = init;
    if (begin < end) {
      open = detail::fold_from_last_head(room.template tile<items>(last),
                                         flags.of_tile<items>(last), fold, init);
    }
    for (int tile = last + 1; tile < end; ++tile)
      open = fold(open, fold.of(room.template tile<items>(tile)));

    const segmented_warp_scan<T, Op> lanes(open, head >= begin * items, fold);
    folder<aggregate, join_open_folds<T, Op>> join{{fold}};
    const T carry = own.earlier.prefix(lanes.total(), join, {0, init}).value;

    if constexpr (layout::scans_in_place) {
      T running = lanes.before_own_lane(carry);
      for (int tile = begin; tile < end; ++tile) {
        room.put_tile(tile, detail::scan_from_heads<Inclusive::value, held>(
                                running, room.template tile<items>(tile),
                                flags.of_tile<items>(tile), fold, init));
      }
      backend::sync_warp();
      room.write(detail::advanced(out, own.first), own.count());
    } else {
      scan_and_write(room, flags, detail::advanced(out, own.first), own.count(), carry);
    }
  }

  In in;
  Out out;
  folder<T, Op> fold;
  T init;
  Heads heads;

private:
  __device__ __forceinline__ void scan_and_write(shared_array<held> room, head_flags flags,
                                                 const Out& to, int count, T carry) {
    constexpr int N = items_to_store<sink_t<Out>>(items);
    const int lane = lane_in_warp();
    GAIT_DETAIL_NO_UNROLL
    for (int round = 0; round * warp_lanes * N < count; ++round) {
      const int tile = round * warp_lanes + lane;
      const auto read = room.template tile<N>(tile);
      const unsigned found = flags.of_tile<N>(tile);
      const segmented_warp_scan<T, Op> lanes(detail::fold_from_last_head(read, found, fold, init),
                                             found != 0, fold);
      T running = lanes.before_own_lane(carry);
      carry = lanes.after_lane(warp_lanes - 1, carry);
      const warp_team<false> team{lane, (round + 1) * warp_lanes * N <= count};
      detail::write_partial_tile(
          to, tile * N, count,
          detail::scan_from_heads<Inclusive::value, T>(running, read, found, fold, init), team);
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
