#pragma once

#include "../../backend/block_reduce.hpp"
#include "../../backend/follow_up.hpp"
#include "../../detail/construct.hpp"
#include "launch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// How a range is shared out. The order of the fold follows from this alone, which depends on no
/// address and no timing, and so the result is reproducible.
///
/// The first tile and the last one or two are read an item a thread, which makes the others inner.
/// Those are dealt to the blocks in turn, in batches of `in_flight` tiles a thread, so that the
/// grid sweeps through memory from one end to the other.
template <int N>
struct reduce_plan {
  static constexpr int in_flight = 4;
  static constexpr int batch = in_flight * block_threads;

  /// Up to this many tiles, one block is quicker than a second kernel.
  static constexpr int lone_block_tiles = 16 * block_threads;

  /// Enough that the last to finish hold nothing up, and few enough for a lone block to fold.
  static constexpr int max_blocks = 8192;

  explicit reduce_plan(std::int64_t item_count)
      : count(item_count), tiles(greater<std::int64_t>(count / N - 2, 0)),
        blocks(tiles <= lone_block_tiles
                   ? 1
                   : lesser<std::int64_t>(ceil_div<std::int64_t>(tiles, batch), max_blocks)) {}

  std::int64_t count;
  std::int64_t tiles; ///< The inner ones.
  std::int64_t blocks;
};

template <class In>
constexpr int reduce_items() {
  constexpr profile source = source_t<In>::leaves();
  return source.traffic > 0 ? source.tile_items : items_within(max_word_bytes, sizeof(value_t<In>));
}

/// A running fold that needs no identity element.
template <class T, class Op>
struct accumulator {
  template <class Item, int N>
  __device__ __forceinline__ void add(const array<Item, N>& items) {
    T folded = static_cast<T>(items[0]);
    GAIT_DETAIL_UNROLL
    for (int i = 1; i < N; ++i) folded = (*this)(folded, static_cast<T>(items[i]));
    value = empty ? folded : (*this)(value, folded);
    empty = false;
  }

  __device__ __forceinline__ T operator()(const T& a, const T& b) {
    return static_cast<T>(op(a, b));
  }

  Op op;
  T value;
  bool empty = true;
};

/// Adds a thread's tiles of one batch: those among the `left` tiles from `first` on.
template <int N, class Node, class Fold>
__device__ __forceinline__ void add_batch(Fold& fold, const Node& first, int left) {
  constexpr int in_flight = reduce_plan<N>::in_flight;
  const auto exists = [&](int k) { return k == 0 || k * block_threads < left; };

  // Without a branch the loads overlap, so the first tile stands in for those past the end.
  const auto start = [&](int k) {
    const int step = exists(k) ? k * block_threads * N : 0;
    return detail::moved(first, step).template fetch<N>(true);
  };
  auto pending = detail::make_array<decltype(start(0)), in_flight>(start);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < in_flight; ++k) {
    if (!exists(k)) return;
    fold.add(pending[k]());
  }
}

/// A grid of one block writes the result to `out`; a larger one, a partial result for each block.
/// Without the 1 in its bounds, nvcc saves registers by waiting for one load before the next.
template <int N, class In, class Out, class T, class Op>
__global__ void __launch_bounds__(block_threads, 1)
    reduce_kernel(In in, Out out, reduce_plan<N> plan, Op op, T init, T* partials) {
  backend::await_earlier_kernel();
  const auto rank = static_cast<int>(threadIdx.x);
  if (plan.count == 0) {
    if (rank == 0) detail::assign(*out, init);
    return;
  }

  constexpr int batch = reduce_plan<N>::batch;
  constexpr int short_batch = batch - block_threads; // With no more left, a thread lacks a tile.
  const std::int64_t block_first = std::int64_t{blockIdx.x} * batch;
  const auto source = detail::lower<use::reading>(in);
  accumulator<T, Op> fold{op, init};
  std::int64_t tile = block_first + rank;
  GAIT_DETAIL_NO_UNROLL
  for (; tile < plan.tiles - short_batch; tile += gridDim.x * batch) {
    detail::add_batch<N>(fold, detail::moved(source, (1 + tile) * N), batch);
  }
  if (tile < plan.tiles) {
    const int left = lesser(static_cast<int>(plan.tiles - tile), short_batch);
    detail::add_batch<N>(fold, detail::moved(source, (1 + tile) * N), left);
  }

  const int loose_items = blockIdx.x == 0 ? static_cast<int>(plan.count - plan.tiles * N) : 0;
  if (rank < loose_items) {
    const std::int64_t index = rank < N ? rank : rank + plan.tiles * N;
    fold.add(detail::read_tile<1>(detail::advanced(in, index), false));
  }

  const int busy = greater(valid_items(plan.tiles - block_first, block_threads), loose_items);
  const auto combine = [&](const T& a, const T& b) -> shareable_t<T> { return fold(a, b); };
  const T total = backend::block_reduce<block_threads, shareable_t<T>>(fold.value, combine, busy);
  if (rank != 0) return;
  if (gridDim.x > 1) {
    detail::construct_at(partials + blockIdx.x, total);
  } else {
    detail::assign(*out, fold(init, total));
  }
}

/// With room at `partials` for a value from each block, if there are several.
template <int N, class In, class Out, class T, class Op>
status_t run_reduce(const In& in, const Out& out, const reduce_plan<N>& plan, const Op& op,
                    const T& init, T* partials, stream_t stream) {
  const status_t status =
      backend::launch(reduce_kernel<N, In, Out, T, Op>, dim3(static_cast<unsigned>(plan.blocks)),
                      dim3(block_threads), stream, in, out, plan, op, init, partials);
  if (status != success || plan.blocks == 1) return status;

  const reduce_plan<reduce_items<T*>()> last(plan.blocks);
  return backend::launch_follow_up(reduce_kernel<reduce_items<T*>(), T*, Out, T, Op>, dim3(1),
                                   dim3(block_threads), stream, partials, out, last, op, init,
                                   partials);
}

} // namespace gait::detail
#endif
