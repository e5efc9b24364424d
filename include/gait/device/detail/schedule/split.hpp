#pragma once

#include "../plan/node_iterator.hpp"
#include "../policy/flat.hpp"
#include "launch.hpp"
#include "warp_tile.hpp"

// The schedule behind a copy to a concatenation. Of any stretch of items, those of each part follow
// one another in that part. So a warp sorts its stretch into the two in shared memory, and writes
// each as words, however narrow the rows are.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Puts a tile's items at `firsts` or at `seconds`, as a bit for each says.
template <class T, int N>
__device__ __forceinline__ void deal_out(const array<T, N>& items, int valid,
                                         std::uint32_t are_firsts, shared_array<T> firsts,
                                         shared_array<T> seconds) {
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) {
    const bool is_first = (are_firsts & 1U << i) != 0;
    if (i < valid) shared_array<T>(is_first ? firsts.items : seconds.items).put(0, items[i]);
    if (is_first) {
      ++firsts.items;
    } else {
      ++seconds.items;
    }
  }
}

template <class Policy, class In, class A, class B, class Count>
__global__ void __launch_bounds__(Policy::threads)
    split_kernel(grid_number grid, In in, A a, B b, shape_walk<concat_shape, step<1>> walk,
                 Count given) {
  using item = value_t<In>;
  constexpr int N = Policy::items;
  constexpr int warp_items = warp_lanes * Policy::rounds * N;
  __shared__ shared_storage<item, warp_items> rooms[Policy::threads / warp_lanes];
  const std::int64_t all = detail::read_count(given);
  const int warp = warp_in_block();
  const shared_array<item> room(backend::uniform(rooms[warp].bytes));

  const auto split_part = [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
    const std::int64_t first = block * Policy::block_items + warp * warp_items;
    if (first >= all) return;
    const auto own = detail::tile_to_read<Policy>(Policy::rounds, first, all);
    const concat_spot begin = walk.shape.locate(walk.at(first));
    const auto firsts =
        static_cast<int>(walk.shape.locate(walk.at(first + own.count())).firsts - begin.firsts);
    const shared_array<item> after_firsts(room.items + firsts);

    own.read(in, [&](int tile, const auto& items, int valid) {
      const concat_tile at = walk.shape.tile_at(begin.column, tile * N);
      detail::deal_out(items, valid, at.are_firsts,
                       shared_array<item>(room.items + at.firsts_before),
                       shared_array<item>(after_firsts.items + (tile * N - at.firsts_before)));
    });
    backend::sync_warp();
    if (firsts > 0) room.write(detail::advanced(a, begin.firsts), firsts);
    if (firsts < own.count())
      after_firsts.write(detail::advanced(b, begin.seconds), own.count() - firsts);
    backend::sync_warp();
  };
  detail::for_each_part<Count>(grid, ceil_div<std::int64_t>(all, Policy::block_items), split_part);
}

template <class In, class A, class B, class Count>
status_t run_split(const In& in, const concat_node<use::writing, A, B>& sink, const Count& count,
                   stream_t stream) {
  using policy = concat_policy<In>;
  auto a = detail::iterator_over<use::writing, value_t<In>>(sink.a);
  auto b = detail::iterator_over<use::writing, value_t<In>>(sink.b);
  const auto blocks = ceil_div<std::int64_t>(detail::most_of(count), policy::block_items);
  return detail::launch_blocks(split_kernel<policy, In, decltype(a), decltype(b), Count>,
                               {blocks_for<Count>(blocks), policy::threads}, stream, in, a, b,
                               sink.walk, count);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
