#pragma once

#include "../../block/detail/warp_team.hpp"
#include "../../detail/construct.hpp"
#include "difference_job.hpp"
#include "map_shape.hpp"

// Adjacent difference where the output may overwrite the input. A block reads all its items before
// it writes any, so only the item before each block is at risk: a first kernel sets those aside.

#if GAIT_HAS_GPU
namespace gait::detail {

/// The range as a head, inner tiles that begin where the output is aligned, and a tail. The first
/// block takes the head and the last the tail, an item a thread.
template <class Shape>
struct in_place_plan {
  static constexpr int N = Shape::items;
  static_assert(4 * N <= Shape::threads, "A block needs a thread for each item of head and tail.");

  /// How many predecessors to set aside, whatever the skew.
  static std::int64_t scratch_items(std::int64_t count) { return count / N / Shape::block_tiles; }

  in_place_plan(std::int64_t item_count, int skew)
      : count(item_count), head(valid_items(count, N + (N - skew) % N)),
        tiles(greater<std::int64_t>((count - head) / N - 1, 0)),
        blocks(greater<std::int64_t>(ceil_div<std::int64_t>(tiles, Shape::block_tiles), 1)) {}

  __device__ std::int64_t start_of(std::int64_t tile) const { return head + tile * N; }

  /// The item of head or tail that a thread takes; `count` or more if there is none.
  __device__ std::int64_t loose_item(std::int64_t block, int rank) const {
    if (rank < head) return block == 0 ? rank : count;
    return block == blocks - 1 ? rank + tiles * N : count;
  }

  std::int64_t count;
  int head;
  std::int64_t tiles;
  std::int64_t blocks;
};

template <class Shape, class In>
__global__ void __launch_bounds__(block_threads)
    save_predecessors_kernel(std::int64_t blocks_before, In in, in_place_plan<Shape> plan,
                             value_t<In>* saved) {
  const std::int64_t block = 1 + (blocks_before + blockIdx.x) * block_threads + threadIdx.x;
  if (block >= plan.blocks) return;
  const value_t<In> last = *detail::advanced(in, plan.start_of(block * Shape::block_tiles) - 1);
  detail::construct_at(saved + block - 1, last);
}

/// The results of a thread's tiles, in a block that has at least one.
template <class Shape, class In, class Job>
__device__ __forceinline__ auto subtract_tiles(const In& in, Job& job,
                                               const in_place_plan<Shape>& plan, std::int64_t block,
                                               const value_t<In>* saved) {
  constexpr int N = Shape::items;
  const std::int64_t block_first = block * Shape::block_tiles;
  const auto source = detail::moved(detail::lower<use::reading>(in), plan.start_of(block_first));
  const int last = valid_items(plan.tiles - block_first, Shape::block_tiles) - 1;

  const value_t<In> before_block =
      block > 0 ? saved[block - 1] : static_cast<value_t<In>>(*detail::advanced(in, plan.head - 1));

  // Without a branch the loads overlap, so the block's last tile stands in for those past the end.
  const auto start = [&](int k) {
    const int tile = lesser(static_cast<int>(threadIdx.x) + k * Shape::threads, last);
    const auto node = detail::moved(source, tile * N);
    return [&, tile, items = node.template fetch<N>(true),
            before = detail::moved(node, tile == 0 ? 0 : -1).template fetch<1>(N > 1)]() mutable {
      const value_t<In> previous = before()[0];
      return job.of_tile(items(), tile == 0 ? before_block : previous);
    };
  };
  auto pending = detail::make_array<decltype(start(0)), Shape::tiles>(start);
  return detail::make_array<decltype(pending[0]()), Shape::tiles>(
      [&](int k) { return pending[k](); });
}

template <class Shape, class In, class Out, class Job>
__global__ void __launch_bounds__(Shape::threads)
    difference_in_place_kernel(std::int64_t blocks_before, In in, Out out, Job job,
                               in_place_plan<Shape> plan, value_t<In>* saved) {
  const std::int64_t block = blocks_before + blockIdx.x;
  const auto rank = static_cast<int>(threadIdx.x);

  // The one barrier, which every thread reaches, comes between all the loads and all the stores.
  const auto finish_reading = [&] {
    if (block > 0 && block < plan.blocks - 1) return __syncthreads();
    const std::int64_t loose = plan.loose_item(block, rank);
    const std::int64_t own_item = block == 0 ? 0 : plan.count - 1;
    const auto pair = Job::read_pair(in, loose < plan.count ? loose : own_item);
    __syncthreads();
    if (loose < plan.count) job.write(out, loose, pair);
  };
  if (plan.tiles == 0) return finish_reading();

  const auto results = detail::subtract_tiles(in, job, plan, block, saved);
  finish_reading();

  const std::int64_t block_first = block * Shape::block_tiles;
  const auto sink = detail::moved(detail::lower<use::writing>(out), plan.start_of(block_first));
  const int tiles = valid_items(plan.tiles - block_first, Shape::block_tiles);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Shape::tiles; ++k) {
    const int tile = rank + k * Shape::threads;
    if (tile >= tiles) return;
    detail::write_tile(detail::moved(sink, tile * Shape::items), results[k],
                       detail::team_among<Shape::threads>(rank, tiles - k * Shape::threads));
  }
}

/// For `count > 0`. `with_scratch(items, run)` calls `run` with that much room.
template <class In, class Out, class Job, class WithScratch>
status_t difference_in_place(const In& in, const Out& out, std::int64_t count, const Job& job,
                             stream_t stream, WithScratch with_scratch) {
  return detail::with_map_items(in, out, [&](auto items) {
    constexpr int N = decltype(items)::value;
    using shape = block_shape<N, tiles_in_flight<N, In>(), block_threads>;
    const in_place_plan<shape> plan(count, detail::skew_of<N>(detail::lower<use::writing>(out)));
    return with_scratch(in_place_plan<shape>::scratch_items(count), [&](value_t<In>* saved) {
      const auto saving_blocks = ceil_div<std::int64_t>(plan.blocks - 1, block_threads);
      if (const status_t error = detail::launch_blocks(save_predecessors_kernel<shape, In>,
                                                       saving_blocks, stream, in, plan, saved)) {
        return error;
      }
      return detail::launch_blocks(difference_in_place_kernel<shape, In, Out, Job>, plan.blocks,
                                   stream, in, out, job, plan, saved);
    });
  });
}

} // namespace gait::detail
#endif
