#pragma once

#include "../../block/adjacent_difference.hpp"
#include "../../block/load.hpp"
#include "../../block/store.hpp"
#include "launch.hpp"

// Adjacent difference where the output overwrites the input. A block reads all its items before it
// writes any, so only the item before each block is at risk: a first kernel sets those aside.

#if GAIT_HAS_GPU
namespace gait::detail {

/// The range, cut into blocks that begin where the output is aligned.
template <class In, class Out>
struct in_place_plan {
  static constexpr int items = lesser(items_within(max_word_bytes, tile_access<Out>::item_bytes),
                                      items_within(max_word_bytes, tile_access<In>::item_bytes));
  /// The block primitive keeps two items a thread in shared memory.
  static constexpr int threads =
      lesser(block_threads, items_within(32 << 10, 2 * bytes_of<value_t<In>>));
  static constexpr int block_items = items * threads;

  /// How many predecessors to set aside, whatever the skew.
  static std::int64_t scratch_items(std::int64_t count) {
    return count <= block_items ? 0 : ceil_div<std::int64_t>(count, block_items);
  }

  in_place_plan(const Out& out, std::int64_t item_count)
      : count(item_count),
        skew(count <= block_items ? 0 : tile_access<Out>::template skew<items>(out, 0)),
        blocks(ceil_div<std::int64_t>(count + skew, block_items)) {}

  __device__ std::int64_t edge(std::int64_t block) const {
    return clamp<std::int64_t>(block * block_items - skew, 0, count);
  }

  std::int64_t count;
  int skew;
  std::int64_t blocks;
};

template <class In, class Plan>
__global__ void __launch_bounds__(block_threads)
    save_predecessors_kernel(std::int64_t blocks_before, In in, Plan plan, value_t<In>* saved) {
  const std::int64_t i = (blocks_before + blockIdx.x) * block_threads + threadIdx.x;
  if (i + 1 < plan.blocks) saved[i] = *detail::advanced(in, plan.edge(i + 1) - 1);
}

template <class In, class Out, class Op, class Plan>
__global__ void __launch_bounds__(Plan::threads)
    difference_in_place_kernel(std::int64_t blocks_before, In in, Out out, Op op, Plan plan,
                               value_t<In>* saved) {
  using T = value_t<In>;
  using result = std::conditional_t<is_loadable<Out>, value_t<Out>,
                                    remove_cvref_t<call_probe<Op&, const T&, const T&>>>;
  constexpr int threads = Plan::threads;
  constexpr int items = Plan::items;
  using difference = block_adjacent_difference<T, threads>;
  __shared__ typename difference::storage_type storage;

  const std::int64_t block = blocks_before + blockIdx.x;
  const std::int64_t begin = plan.edge(block);
  const std::int64_t valid = plan.edge(block + 1) - begin;
  const auto subtract = [&](const T& item, const T& before) {
    return static_cast<result>(op(item, before));
  };
  const auto as_results = [](const array<T, items>& tile) {
    return detail::make_array<result, items>([&](int i) { return tile[i]; });
  };

  // The barrier inside the block primitive comes between all the loads and all the stores.
  if (block > 0 && valid == Plan::block_items) {
    const T before = saved[block - 1];
    const auto tile = gait::block_load<threads, items>(detail::advanced(in, begin));
    auto results = as_results(tile);
    difference(storage).subtract_left(tile, results, subtract, before);
    gait::block_store<threads>(detail::advanced(out, begin), results);
    return;
  }

  const T before = block == 0 ? static_cast<T>(*in) : saved[block - 1];
  const auto tile = gait::block_load<threads, items>(detail::advanced(in, begin), valid, before);
  auto results = as_results(tile);
  if (block == 0) {
    difference(storage).subtract_left_partial(tile, results, subtract, valid);
  } else {
    difference(storage).subtract_left_partial(tile, results, subtract, valid, before);
  }
  gait::block_store<threads>(detail::advanced(out, begin), results, valid);
}

/// For `count > 0`, with room at `saved` for the plan's `scratch_items`.
template <class In, class Out, class Op>
status_t difference_in_place(const In& in, const Out& out, std::int64_t count, const Op& op,
                             value_t<In>* saved, stream_t stream) {
  using plan_type = in_place_plan<In, Out>;
  const plan_type plan(out, count);
  const auto saving_blocks = ceil_div<std::int64_t>(plan.blocks - 1, block_threads);
  if (const status_t error = detail::launch_blocks(save_predecessors_kernel<In, plan_type>,
                                                   saving_blocks, stream, in, plan, saved)) {
    return error;
  }
  return detail::launch_blocks<plan_type::threads>(
      difference_in_place_kernel<In, Out, Op, plan_type>, plan.blocks, stream, in, out, op, plan,
      saved);
}

} // namespace gait::detail
#endif
