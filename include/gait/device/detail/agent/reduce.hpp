#pragma once

#include "../../../backend/block_reduce.hpp"
#include "../../../backend/dependent_launch.hpp"
#include "../../../detail/construct.hpp"
#include "../../../detail/fold.hpp"
#include "../policy/flat.hpp"
#include "../schedule/flat_tiling.hpp"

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
  auto pending = detail::fetch_tiles<Policy::tiles, Policy::items>(
      source, static_cast<int>(batch.own(0)), block_threads, batch.tiles - 1);
  meanwhile();
  detail::finish_each(pending, batch.count(),
                      [&](int /*k*/, const auto& items) { fold.add(items); });
}

/// The tiles are dealt to the blocks in turn, a batch at a time, so that the grid sweeps through
/// memory from one end to the other. The order of the fold follows from the tiling and the grid.
///
/// A grid of one block writes the result to `out`; a larger one, a partial result for each block.
/// In this order, the parameters that a simple sum needs fit one line of constant memory.
template <class Policy, class In, class Out, class T, class Op>
__global__ void __launch_bounds__(block_threads, Policy::blocks)
    reduce_kernel(In in, Op op, T init, Out out, T* partials,
                  flat_tiling<Policy::items, block_threads> tiling) {
  backend::admit_dependents();
  backend::await_earlier_kernel();
  const auto rank = static_cast<int>(threadIdx.x);
  if (tiling.edge_items == 0) {
    if (rank == 0) detail::assign(*out, init);
    return;
  }

  const int edge_items = blockIdx.x == 0 ? tiling.edge_items : 0;
  running_fold<T, Op> fold{{op}, init};
  const auto add_edge_item = [&] {
    if (rank >= edge_items) return;
    fold.add(detail::read_tile<1>(detail::advanced(in, tiling.edge_index(rank)), false));
  };

  std::int64_t first = std::int64_t{blockIdx.x} * Policy::block_tiles;
  const int busy =
      valid_items(greater<std::int64_t>(tiling.tiles - first, edge_items), block_threads);
  if (tiling.tiles == 0) {
    add_edge_item();
  } else {
    const unsigned stride = gridDim.x * Policy::block_tiles;
    GAIT_DETAIL_NO_UNROLL
    for (; first + stride < tiling.tiles; first += stride) {
      detail::add_tiles<Policy>(tiling, {first, Policy::block_tiles}, in, fold, [] {});
    }
    const int last_tiles = valid_items(tiling.tiles - first, Policy::block_tiles);
    detail::add_tiles<Policy>(tiling, {first, last_tiles}, in, fold, add_edge_item);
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

template <class Out, class T, class Op>
status_t fold_partials(T* partials, int count, const Out& out, const Op& op, const T& init,
                       stream_t stream) {
  using policy = reduce_policy<reduce_items<T*>(), T*, T>;
  using tiling = flat_tiling<policy::items, block_threads>;
  // If each has a thread, tiles only take longer.
  return backend::launch_dependent(
      reduce_kernel<policy, T*, Out, T, Op>, {1, block_threads}, stream, partials, op, init, out,
      partials, count <= block_threads ? tiling::without_tiles(count) : tiling(count));
}

template <class Policy, class In, class Out, class T, class Op, class Scratch>
status_t run_reduce(const In& in, const Out& out, std::int64_t count, const Op& op, const T& init,
                    const Scratch& scratch) {
  const flat_tiling<Policy::items, block_threads> tiling(count); // It depends on no address.
  int blocks = 1;
  if (tiling.tiles > Policy::lone_block_tiles) {
    blocks =
        valid_items(ceil_div<std::int64_t>(tiling.tiles, Policy::block_tiles), Policy::max_blocks);
  }
  return scratch.template lend<T>(blocks == 1 ? 0 : blocks, [&](T* partials) {
    if (Policy::is_heavy && blocks > block_threads) { // A short range is not worth asking about.
      backend::device_size device;
      if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
      blocks = lesser(blocks, Policy::heavy_blocks * device.multiprocessors);
    }
    const status_t status = backend::launch(reduce_kernel<Policy, In, Out, T, Op>,
                                            {static_cast<unsigned>(blocks), block_threads},
                                            scratch.stream, in, op, init, out, partials, tiling);
    if (status != success || blocks == 1) return status;
    return detail::fold_partials(partials, blocks, out, op, init, scratch.stream);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
