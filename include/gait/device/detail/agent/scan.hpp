#pragma once

#include "../../../collective/look_back.hpp"
#include "../schedule/ordered_agent.hpp"
#include "../schedule/warp_tile.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class T, bool MayBeLight, class Held = narrower_t<value_t<In>, T>>
using scan_policy = ordered_policy<items_to_hold<Held>(source_t<In>::leaves()), In,
                                   std::conditional_t<(sizeof(T) > 8), T, Held>, MayBeLight>;

/// How a scan holds its items in shared memory. `MayBeLight` is as for the policy.
template <class In, class Out, class T, bool MayBeLight = true>
struct scan_layout : ordered_agent<scan_policy<In, T, MayBeLight>, narrower_t<value_t<In>, T>> {
  using held = narrower_t<value_t<In>, T>;
  static constexpr int items = scan_layout::policy::items;

  /// Whether a result can take the place of its item. Numbers may widen only to be folded.
  static constexpr bool scans_in_place =
      std::is_same_v<held, T> ||
      ((std::is_arithmetic_v<held> || is_half<held>) && std::is_arithmetic_v<T> &&
       std::is_same_v<reference_t<Out>, held&>);

  static constexpr int traffic =
      greater(source_t<In>::leaves().traffic, scans_in_place ? 1 : bytes_of<T> / 2 + 1);
  static constexpr bool wants_odd_rounds = items * bytes_of<held> % sector_bytes != 0;
};

/// A warp tile is read with neighbouring lanes on neighbouring tiles. Then each lane folds
/// consecutive tiles, so that the aggregate takes one scan across lanes.
template <class Inclusive, class In, class Out, class Op, class T>
struct scan_agent : scan_layout<In, Out, T> {
  using aggregate = T;
  using layout = scan_layout<In, Out, T>;
  using held = typename layout::held;
  using layout::items;
  using layout::scans_in_place;

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    const shared_array<held> room(own.room);
    own.read(in, [&](int tile, const auto& read, int /*valid*/) { room.put_tile(tile, read); });
    backend::sync_warp();

    const int lane = lane_in_warp();
    const int begin = lane * own.rounds;
    const int end = lesser(begin + own.rounds, ceil_div(own.count(), items));
    T through = init;
    if (begin < end) through = fold_tile(room, begin);
    for (int tile = begin + 1; tile < end; ++tile) through = fold(through, fold_tile(room, tile));
    through = detail::warp_scan(through, fold);
    T running = own.earlier.prefix(detail::from_last_lane(through), fold, init);

    if constexpr (scans_in_place) {
      const T in_lanes_before = detail::from_lane_before(through);
      if (lane > 0) running = fold(running, in_lanes_before);
      for (int tile = begin; tile < end; ++tile) scan_tile(room, tile, running);
      backend::sync_warp();
      room.write(detail::advanced(out, own.first), own.count());
    } else {
      scan_and_write(room, detail::advanced(out, own.first), own.count(), running);
    }
  }

  In in;
  Out out;
  folder<T, Op> fold;
  T init;

private:
  /// Of such a sum only the lowest byte is kept, and a cell's four items are added at once.
  static constexpr bool sums_bytes = scans_in_place && is_integer_sum<Op, T> &&
                                     is_plain_integer<held> && sizeof(held) == 1 && items % 16 == 0;

  __device__ __forceinline__ T fold_tile(shared_array<held> room, int tile) {
    if constexpr (sums_bytes) {
      unsigned sum = 0;
      GAIT_DETAIL_UNROLL
      for (const unsigned cell : shared_array<unsigned>(room.items).tile<items / 4>(tile)) {
        sum = add_bytes(sum, cell, 4);
      }
      return static_cast<held>(sum);
    } else {
      return fold.of(room.template tile<items>(tile));
    }
  }

  __device__ __forceinline__ void scan_tile(shared_array<held> room, int tile, T& running) {
    if constexpr (sums_bytes) {
      const shared_array<unsigned> by_cells(room.items);
      auto cell = by_cells.tile<items / 4>(tile);
      auto sum = static_cast<unsigned>(running);
      GAIT_DETAIL_UNROLL
      for (unsigned& four : cell) {
        const auto result = [&](int i) {
          return add_bytes(sum, four, Inclusive::value ? i + 1 : i);
        };
        const unsigned results = join_bytes(result(0), result(1), result(2), result(3));
        sum = add_bytes(sum, four, 4);
        four = results;
      }
      by_cells.put_tile(tile, cell);
      running = static_cast<T>(sum);
    } else {
      const auto read = room.template tile<items>(tile);
      room.put_tile(tile, fold.template scan<Inclusive::value, held>(running, read));
    }
  }

  /// Results that are wider than their items would leave shared memory room for few, so they go
  /// straight out. That takes a scan across lanes for each word, but there is much time for each.
  __device__ __forceinline__ void scan_and_write(shared_array<held> room, const Out& to, int count,
                                                 T running) {
    constexpr int N = items_to_store<sink_t<Out>>(items);
    const int lane = lane_in_warp();
    GAIT_DETAIL_NO_UNROLL
    for (int tile = lane; (tile - lane) * N < count; tile += warp_lanes) {
      const auto read = room.template tile<N>(tile);
      const T through = detail::warp_scan(fold.of(read), fold);
      const T in_lanes_before = detail::from_lane_before(through);
      T before = running;
      if (lane > 0) before = fold(running, in_lanes_before);
      running = fold(running, detail::from_last_lane(through));
      const warp_team<false> team{lane, (tile - lane + warp_lanes) * N <= count};
      detail::write_partial_tile(to, tile * N, count,
                                 fold.template scan<Inclusive::value, T>(before, read), team);
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
