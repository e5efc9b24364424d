#pragma once

#include "../../block/detail/warp_team.hpp"
#include "../../detail/construct.hpp"
#include "await_reads.hpp"
#include "difference_job.hpp"
#include "even_cut.hpp"
#include "map_shape.hpp"

// Adjacent difference where the output may overwrite the input. A block reads all its items before
// it writes any, so only the item before each block is at risk: a first kernel sets those aside.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// An even cut, of which the first block takes the head and the last the tail, an item a thread.
template <class Shape>
struct in_place_plan : even_cut<Shape::items, Shape::threads> {
  static_assert(in_place_plan::max_loose <= Shape::threads, "Each loose item needs a thread.");

  /// How many predecessors to set aside, whatever the skew.
  static std::int64_t scratch_items(std::int64_t count) {
    return count / Shape::items / Shape::block_tiles;
  }

  in_place_plan(std::int64_t count, int skew)
      : even_cut<Shape::items, Shape::threads>(count, skew),
        blocks(greater<std::int64_t>(ceil_div<std::int64_t>(this->tiles, Shape::block_tiles), 1)) {}

  /// The index of a block's first tile.
  __device__ std::int64_t start_of(std::int64_t block) const {
    return this->head + block * Shape::block_tiles * Shape::items;
  }

  __device__ int tiles_of(std::int64_t block) const {
    return valid_items(this->tiles - block * Shape::block_tiles, Shape::block_tiles);
  }

  __device__ bool has_loose_item(std::int64_t block, int rank) const {
    return rank < this->loose && block == (rank < this->head ? 0 : blocks - 1);
  }

  std::int64_t blocks;
};

template <class Shape, class In>
__global__ void __launch_bounds__(block_threads)
    save_predecessors_kernel(grid_number grid, In in, in_place_plan<Shape> plan,
                             value_t<In>* saved) {
  const std::int64_t block = 1 + grid.block() * block_threads + threadIdx.x;
  if (block >= plan.blocks) return;
  const value_t<In> last = *detail::advanced(in, plan.start_of(block) - 1);
  detail::construct_at(saved + block - 1, last);
}

/// The results of a thread's tiles, in a block that has at least one.
template <class Shape, class In, class Job>
__device__ __forceinline__ auto subtract_tiles(const In& in, Job& job,
                                               const in_place_plan<Shape>& plan, std::int64_t block,
                                               const value_t<In>* saved) {
  constexpr int N = Shape::items;
  const auto source = detail::moved(detail::lower<use::reading>(in), plan.start_of(block));
  const int last = plan.tiles_of(block) - 1;

  const value_t<In> before_block =
      block > 0 ? saved[block - 1] : static_cast<value_t<In>>(*detail::advanced(in, plan.head - 1));

  // Without a branch the loads overlap, so the block's last tile stands in for those past the end.
  const auto start = [&](int k) {
    const int tile = lesser(static_cast<int>(threadIdx.x) + k * Shape::threads, last);
    const auto node = detail::moved(source, tile * N);
    return [&, tile, items = node.template fetch<N>(true),
            before = detail::moved(node, tile == 0 ? 0 : -1).template fetch<1>(N > 1)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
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
    difference_in_place_kernel(grid_number grid, In in, Out out, Job job, in_place_plan<Shape> plan,
                               value_t<In>* saved) {
  const std::int64_t block = grid.block();
  const auto rank = static_cast<int>(threadIdx.x);

  // The one barrier, which every thread reaches, comes between all the loads and all the stores.
  const auto finish_reading = [&] {
    if (block > 0 && block < plan.blocks - 1) return __syncthreads();
    const bool has_item = plan.has_loose_item(block, rank);
    const std::int64_t stand_in = block == 0 ? 0 : plan.loose - 1;
    const std::int64_t index = plan.loose_index(has_item ? rank : stand_in);
    const auto pair = Job::read_pair(in, index);
    detail::await_reads<In>(pair);
    __syncthreads();
    if (has_item) job.write(out, index, pair);
  };
  if (plan.tiles == 0) return finish_reading();

  const auto results = detail::subtract_tiles(in, job, plan, block, saved);
  detail::await_reads<In>(results);
  finish_reading();

  const auto sink = detail::moved(detail::lower<use::writing>(out), plan.start_of(block));
  const int tiles = plan.tiles_of(block);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Shape::tiles; ++k) {
    const int tile = rank + k * Shape::threads;
    if (tile >= tiles) return;
    const auto team = detail::team_among<Shape::threads, skew_aligns<sink_t<Out>>>(
        rank, tiles - k * Shape::threads);
    detail::write_tile(detail::moved(sink, tile * Shape::items), results[k], team);
  }
}

/// For `count > 0`.
template <class In, class Out, class Job, class Scratch>
status_t difference_in_place(const In& in, const Out& out, std::int64_t count, const Job& job,
                             const Scratch& scratch) {
  const stream_t stream = scratch.stream;
  return detail::with_map_shape(in, out, [&](auto best) {
    using shape = block_shape<decltype(best)::items, decltype(best)::tiles, block_threads>;
    const in_place_plan<shape> plan(count, detail::skew_of(detail::lower<use::writing>(out)));
    const std::int64_t predecessors = in_place_plan<shape>::scratch_items(count);
    return scratch.template lend<value_t<In>>(predecessors, [&](value_t<In>* saved) {
      const auto saving_blocks = ceil_div<std::int64_t>(plan.blocks - 1, block_threads);
      if (const status_t error = detail::launch_blocks(save_predecessors_kernel<shape, In>,
                                                       {saving_blocks}, stream, in, plan, saved)) {
        return error;
      }
      return detail::launch_blocks(difference_in_place_kernel<shape, In, Out, Job>, {plan.blocks},
                                   stream, in, out, job, plan, saved);
    });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
