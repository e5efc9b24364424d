#pragma once

#include "../plan/node_iterator.hpp"
#include "../policy/flat.hpp"
#include "launch.hpp"
#include "warp_tile.hpp"

// The schedule behind a copy of a concatenation, which is a split backwards. A warp reads each
// part's items in its stretch as words into shared memory, and picks the items from there.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A stretch of a concatenation from `column` on, whose items are held part by part.
template <class T>
struct held_parts {
  template <int N>
  __device__ __forceinline__ array<T, N> tile_at(int first) const {
    const concat_tile at = shape.tile_at(column, first);
    T* next_first = firsts + at.firsts_before;
    T* next_second = seconds + (first - at.firsts_before);
    return detail::make_array<T, N>([&](int i) {
      const bool is_first = (at.are_firsts & 1U << i) != 0;
      T* const of_first = next_first;
      T* const of_second = next_second;
      next_first += is_first ? 1 : 0;
      next_second += is_first ? 0 : 1;
      return shared_array<T>(is_first ? of_first : of_second)[0];
    });
  }

  __device__ __forceinline__ T operator[](int i) const { return tile_at<1>(i)[0]; }

  const concat_shape& shape;
  std::int64_t column;
  T* firsts;
  T* seconds;
};

/// Puts the items of `part` from `first` to `last` in `room`, of a range from `begin` to `end`. It
/// reads on to the end of a round, because whole ones are quickest, and gives the place after that.
template <class Policy, class Part, class T>
__device__ __forceinline__ T* hold_part(const Part& part, std::int64_t begin, std::int64_t first,
                                        std::int64_t last, std::int64_t end, T* room) {
  constexpr int round_items = warp_lanes * Policy::items;
  const int rounds = ceil_div(static_cast<int>(last - first), round_items);
  detail::tile_to_read<Policy>(rounds, first - begin, end - begin)
      .read(detail::advanced(part, begin), [&](int tile, const auto& items, int /*valid*/) {
        shared_array<T>(room).put_tile(tile, items);
      });
  return room + rounds * round_items;
}

template <class Policy, class A, class B, class Out, class Count>
__global__ void __launch_bounds__(Policy::threads)
    concatenate_kernel(grid_number grid, A a, B b, shape_walk<concat_shape, step<1>> walk, Out out,
                       Count given) {
  using item = value_t<A>;
  constexpr int warp_items = warp_lanes * Policy::rounds * Policy::items;
  __shared__ shared_storage<item, warp_items + warp_lanes * Policy::items>
      rooms[Policy::threads / warp_lanes];
  const std::int64_t all = detail::read_count(given);
  const int warp = warp_in_block();
  const shared_array<item> room(backend::uniform(rooms[warp].bytes));

  const auto copy_part = [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
    const std::int64_t index = block * Policy::block_items + warp * warp_items;
    if (index >= all) return;
    const int count = valid_items(all - index, warp_items);
    const concat_spot begin = walk.shape.locate(walk.at(0));
    const concat_spot first = walk.shape.locate(walk.at(index));
    const concat_spot last = walk.shape.locate(walk.at(index + count));
    const concat_spot end = walk.shape.locate(walk.at(all));

    item* const seconds = detail::hold_part<Policy>(a, begin.firsts, first.firsts, last.firsts,
                                                    end.firsts, room.items);
    detail::hold_part<Policy>(b, begin.seconds, first.seconds, last.seconds, end.seconds, seconds);
    backend::sync_warp();
    detail::warp_write<lesser(shared_array<item>::template items_to_write<Out>(), 32)>(
        held_parts<item>{walk.shape, first.column, room.items, seconds},
        detail::advanced(out, index), count);
    backend::sync_warp();
  };
  detail::for_each_part<Count>(grid, ceil_div<std::int64_t>(all, Policy::block_items), copy_part);
}

template <class In, class Out, class Count>
status_t run_concatenate(const In& in, const Out& out, const Count& count, stream_t stream) {
  using policy = concat_policy<In>;
  const auto source = detail::lower<use::reading>(in);
  auto a = detail::iterator_over<use::reading, value_t<In>>(source.a);
  auto b = detail::iterator_over<use::reading, value_t<In>>(source.b);
  const auto blocks = ceil_div<std::int64_t>(detail::most_of(count), policy::block_items);
  return detail::launch_blocks(concatenate_kernel<policy, decltype(a), decltype(b), Out, Count>,
                               {blocks_for<Count>(blocks), policy::threads}, stream, a, b,
                               source.walk, out, count);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
