#pragma once

#include "../../../backend/block_reduce.hpp"
#include "../../../backend/dependent_launch.hpp"
#include "../../../detail/construct.hpp"
#include "../../../detail/fold.hpp"
#include "../policy/flat.hpp"
#include "../schedule/row_tiling.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A running fold that needs no identity element.
template <class T, class Op>
struct running_fold : folder<T, Op> {
  template <class Item, int N>
  __device__ __forceinline__ void add(const array<Item, N>& items) {
    const T folded = this->of(items);
    value = empty ? folded : (*this)(value, folded);
    empty = false;
  }

  T value;
  bool empty = true;
};

/// Adds a thread's tiles of a batch, and calls `meanwhile()` while their loads are in flight.
template <class Policy, class Tiling, class In, class Fold, class Meanwhile>
__device__ __forceinline__ void add_tiles(const Tiling& tiling, tile_batch<block_threads> batch,
                                          const In& in, Fold& fold, Meanwhile meanwhile) {
  const auto source = tiling.origin_of(detail::lower<use::reading>(in), batch);
  const auto places = tiling.template places<Policy::tiles>(batch);
  auto pending = detail::start_all<Policy::tiles>([&](int k) {
    return source.slice(places[k].index, places[k].by).template fetch<Policy::items>(true);
  });
  meanwhile();
  detail::finish_each(pending, batch.count(),
                      [&](int /*k*/, const auto& items) { fold.add(items); });
}

/// How many blocks could have an item. The first has the edge items.
template <class Policy, class Tiling>
GAIT_HOST_DEVICE std::int64_t busy_blocks(const Tiling& tiling) {
  return greater<std::int64_t>(ceil_div<std::int64_t>(tiling.tiles, Policy::block_tiles),
                               tiling.edge_items > 0 ? 1 : 0);
}

/// The same, as a `Count`.
template <class Policy, class Tiling>
struct partial_count {
  __device__ __forceinline__ std::int64_t read() const {
    return lesser(detail::busy_blocks<Policy>(tiling.on_device()), most);
  }
  Tiling tiling;
  std::int64_t most;
};

/// The tiles are dealt to the blocks in turn, a batch at a time, so that the grid sweeps through
/// memory from one end to the other. The order of the fold follows from the tiling and the grid.
///
/// A grid of one block writes the result to `out`; a larger one, a partial result for each block.
/// In this order, the parameters that a simple sum needs fit one line of constant memory.
template <class Policy, class Tiling, class In, class Out, class T, class Op>
__global__ void __launch_bounds__(block_threads, Policy::blocks)
    reduce_kernel(In in, Op op, T init, Out out, T* partials, Tiling planned,
                  int block_edge_items) {
  backend::admit_dependents();
  backend::await_earlier_kernel();
  const auto& tiling = planned.on_device();
  const auto rank = static_cast<int>(threadIdx.x);
  if constexpr (is_on_device<typename Tiling::count_type>) {
    if (gridDim.x > 1 && blockIdx.x >= detail::busy_blocks<Policy>(tiling)) return;
  }
  if (tiling.edge_items == 0) {
    if (rank == 0) detail::assign(*out, init);
    return;
  }

  const std::int64_t first_edge_item = std::int64_t{blockIdx.x} * block_edge_items;
  const int edge_items = valid_items(tiling.edge_items - first_edge_item, block_edge_items);
  running_fold<T, Op> fold{{op}, init};
  const auto add_edge_items = [&] {
    GAIT_DETAIL_NO_UNROLL
    for (int i = rank; i < edge_items; i += block_threads) {
      fold.add(detail::read_tile<1>(detail::advanced(in, tiling.edge_index(first_edge_item + i)),
                                    false));
    }
  };

  std::int64_t first = std::int64_t{blockIdx.x} * Policy::block_tiles;
  const int busy =
      valid_items(greater<std::int64_t>(tiling.tiles - first, edge_items), block_threads);
  if (tiling.tiles == 0) {
    add_edge_items();
  } else {
    const unsigned stride = gridDim.x * Policy::block_tiles;
    GAIT_DETAIL_NO_UNROLL
    for (; first + stride < tiling.tiles; first += stride) {
      detail::add_tiles<Policy>(tiling, {first, Policy::block_tiles}, in, fold, [] {});
    }
    const int last_tiles = valid_items(tiling.tiles - first, Policy::block_tiles);
    detail::add_tiles<Policy>(tiling, {first, last_tiles}, in, fold, add_edge_items);
  }

  const auto combine = [&](const T& a, const T& b) -> shareable_t<T> { return fold(a, b); };
  const T total = backend::block_reduce<block_threads, takes_anything<Op, T>, shareable_t<T>>(
      fold.value, combine, busy);
  if (rank != 0) return;
  if (gridDim.x > 1) {
    detail::construct_at(partials + blockIdx.x, total);
  } else {
    detail::assign(*out, fold(init, total));
  }
}

template <class Count, class Out, class T, class Op>
status_t fold_partials(T* partials, const Count& count, const Out& out, const Op& op, const T& init,
                       stream_t stream) {
  using policy = reduce_policy<reduce_items<T*>(), T*, T>;
  using tiling = flat_tiling_for<policy::items, block_threads, Count>;
  tiling all(count, skew_period - policy::items);
  if constexpr (!is_on_device<Count>) { // If each has a thread, tiles only take longer.
    if (count <= block_threads) all = tiling::without_tiles(static_cast<int>(count));
  }
  return backend::launch_dependent(reduce_kernel<policy, tiling, T*, Out, T, Op>,
                                   {1, block_threads}, stream, partials, op, init, out, partials,
                                   all, block_threads);
}

/// With room at `partials` for a value from each of the `most_blocks`, if there are several.
template <class Policy, class Tiling, class In, class Out, class T, class Op>
status_t launch_reduce(const Tiling& tiling, int most_blocks, const In& in, const Out& out,
                       const Op& op, const T& init, T* partials, stream_t stream) {
  int blocks = greater(valid_items(detail::busy_blocks<Policy>(tiling), most_blocks), 1);
  if (Policy::is_heavy && blocks > block_threads) { // A short range is not worth asking about.
    backend::device_size device;
    if (const status_t error = backend::measure_device(device, stream)) return error;
    blocks = lesser(blocks, Policy::heavy_blocks * device.multiprocessors);
  }
  const auto edge_items =
      block_threads * ceil_div<std::int64_t>(tiling.edge_items, block_threads * blocks);
  const status_t status = backend::launch(
      reduce_kernel<Policy, Tiling, In, Out, T, Op>, {static_cast<unsigned>(blocks), block_threads},
      stream, in, op, init, out, partials, tiling, static_cast<int>(edge_items));
  if (status != success || blocks == 1) return status;
  if constexpr (is_on_device<typename Tiling::count_type>) {
    const partial_count<Policy, Tiling> busy{tiling, blocks};
    return detail::fold_partials(partials, busy, out, op, init, stream);
  } else {
    return detail::fold_partials(partials, std::int64_t{blocks}, out, op, init, stream);
  }
}

/// The tiling depends on no address.
template <class Policy, class In, class Out, class Count, class T, class Op, class Scratch>
status_t run_reduce(const In& in, const Out& out, const Count& count, const Op& op, const T& init,
                    const Scratch& scratch) {
  constexpr int N = Policy::items;
  const std::int64_t most = detail::most_of(count);
  const bool is_short = most / N <= Policy::lone_block_tiles + 2;
  const int most_blocks =
      is_short
          ? 1
          : valid_items(ceil_div<std::int64_t>(most / N, Policy::block_tiles), Policy::max_blocks);
  return scratch.template lend<T>(is_short ? 0 : most_blocks, [&](T* partials) {
    const auto launch = [&](const auto& tiling) {
      return detail::launch_reduce<Policy>(tiling, most_blocks, in, out, op, init, partials,
                                           scratch.stream);
    };
    if (most == 0) return launch(flat_tiling_for<N, block_threads, Count>(count, 0));
    return detail::with_tiling<N, block_threads, use::reading>(detail::lower<use::reading>(in),
                                                               count, skew_period - N, launch);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
