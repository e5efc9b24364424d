#pragma once

#include "../../detail/fold.hpp"
#include "chunk.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// What holds an item, and then its result. Numbers that only widen to be folded stay as they are.
template <class In, class Out, class T, class Item = value_t<In>>
using scan_staged_t =
    std::conditional_t<(std::is_arithmetic_v<Item> || is_half<Item>) && std::is_arithmetic_v<T> &&
                           sizeof(Item) < sizeof(T) && std::is_same_v<reference_t<Out>, Item&>,
                       Item, T>;

/// A chunk is read and written with neighbouring lanes on neighbouring tiles. In between, each lane
/// has consecutive tiles, so that the whole chunk takes one scan across lanes.
template <class Inclusive, class In, class Out, class Op, class T>
struct scan_job {
  using value = T;
  using summary = T;
  using staged = scan_staged_t<In, Out, T>;
  static constexpr int items = staged_items<In, staged>();
  static constexpr bool wants_odd_rounds = items * bytes_of<staged> % sector_bytes != 0;
  static constexpr bool needs_predecessor = false;

  GAIT_HOST_DEVICE static constexpr int room_bytes(int rounds) {
    return rounds * gang_size * items * bytes_of<staged>;
  }

  __device__ __forceinline__ void operator()(const chunk<T, items>& chunk) {
    const stage<staged> room(chunk.room);
    chunk.read(in, [&](int tile, const auto& read, int /*valid*/) { room.put_tile(tile, read); });
    backend::sync_gang();

    const int lane = lane_in_gang();
    const int begin = lane * chunk.rounds;
    const int end = lesser(begin + chunk.rounds, ceil_div(chunk.count(), items));
    T through = init;
    if (begin < end) through = fold_tile(room, begin);
    for (int tile = begin + 1; tile < end; ++tile) through = fold(through, fold_tile(room, tile));
    through = detail::gang_scan(through, fold);
    const T lanes_before = detail::from_lane_before(through);

    T running = chunk.fold_before(detail::from_lane(through, gang_size - 1), fold, init);
    if (lane > 0) running = fold(running, lanes_before);
    for (int tile = begin; tile < end; ++tile) scan_tile(room, tile, running);
    backend::sync_gang();
    room.write(detail::advanced(out, chunk.first), chunk.count());
  }

  __device__ __forceinline__ void try_out() {
    init = fold(init, fold.of(detail::read_tile<1>(detail::advanced(in, 1), false)));
    static_cast<void>(detail::lower<use::writing>(out));
    detail::assign(*detail::advanced(out, 1), init);
  }

  In in;
  Out out;
  folder<T, Op> fold;
  T init;

private:
  /// Of such a sum only the lowest byte is kept, and a cell's four items are added at once.
  static constexpr bool sums_bytes =
      is_integer_sum<Op, T> && is_plain_integer<staged> && sizeof(staged) == 1 && items % 16 == 0;

  __device__ __forceinline__ T fold_tile(stage<staged> room, int tile) {
    if constexpr (sums_bytes) {
      unsigned sum = 0;
      GAIT_DETAIL_UNROLL
      for (const unsigned cell : stage<unsigned>(room.items).tile<items / 4>(tile)) {
        sum = add_bytes(sum, cell, 4);
      }
      return static_cast<staged>(sum);
    } else {
      return fold.of(room.template tile<items>(tile));
    }
  }

  __device__ __forceinline__ void scan_tile(stage<staged> room, int tile, T& running) {
    if constexpr (sums_bytes) {
      const stage<unsigned> by_cells(room.items);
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
      room.put_tile(tile, fold.template scan<Inclusive::value, staged>(running, read));
    }
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
