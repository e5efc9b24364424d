#pragma once

#include "../../backend/block_reduce.hpp"
#include "../../backend/follow_up.hpp"
#include "../../detail/construct.hpp"
#include "../../detail/fold.hpp"
#include "row_cut.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In>
constexpr int reduce_items() {
  constexpr profile source = source_t<In>::leaves();
  return source.traffic > 0 ? source.tile_items : items_within(max_word_bytes, sizeof(value_t<In>));
}

/// Calls `run` with the cut for `count` items of `in`. It depends on no address.
template <class In, class Run>
status_t with_reduce_cut(const In& in, std::int64_t count, Run run) {
  constexpr profile source = source_t<In>::leaves();
  return detail::with_tile_items<reduce_items<In>(), source.may_be_sparse>(
      [&] { return count > 0 && detail::is_sparse(in); },
      [&](auto items) {
        constexpr int N = decltype(items)::value;
        if constexpr (N > 1 && source_t<In>::leaves().has_rows) {
          common_rows rows;
          if (count > 0) detail::lower<use::reading>(in).visit_memory(rows);
          if (rows.suit(count, N)) return run(row_cut<N, block_threads>(count, rows));
        }
        return run(even_cut<N, block_threads>(count));
      });
}

/// How a range is shared out. The order of the fold follows from this alone, and so the result is
/// reproducible. The tiles are dealt to the blocks in turn, in batches of `in_flight` tiles a
/// thread, so that the grid sweeps through memory from one end to the other.
template <class Cut, class T>
struct reduce_plan {
  static constexpr int in_flight = 4;
  static constexpr int batch = in_flight * block_threads;

  /// Up to this many tiles, one block is quicker than a second kernel.
  static constexpr int lone_block_tiles = 16 * block_threads;

  /// Enough that the last to finish hold nothing up, and few enough for a lone block to fold.
  static constexpr int max_blocks = 8192;

  /// Whether arithmetic is likely to be the limit.
  static constexpr bool is_heavy = Cut::items * sizeof(T) > 64;

  explicit reduce_plan(const Cut& chosen, int most_blocks = max_blocks)
      : cut(chosen),
        blocks(cut.tiles <= lone_block_tiles
                   ? 1
                   : lesser<std::int64_t>(ceil_div<std::int64_t>(cut.tiles, batch), most_blocks)),
        loose_share(block_threads * ceil_div<std::int64_t>(cut.loose, block_threads * blocks)) {}

  /// Where a fold is heavy, so is each block's last step, and a multiprocessor gets only 12 blocks.
  /// A short range is not worth asking the device about.
  status_t fit_to_device(stream_t stream) {
    if (!is_heavy || blocks <= block_threads) return success;
    backend::device_size device;
    if (const status_t error = backend::measure_device(device, stream)) return error;
    *this = reduce_plan(cut, lesser(12 * device.multiprocessors, max_blocks));
    return success;
  }

  Cut cut;
  std::int64_t blocks;
  std::int64_t loose_share;
};

/// How many blocks must fit a multiprocessor. Unless it is told a number, nvcc saves registers by
/// waiting for one load before the next. Told 1, it spends so many on a heavy fold that too few
/// warps are left to hide the loads, even where a tile and a value are only a word each.
template <class Cut, class In, class T>
constexpr int reduce_resident() {
  const bool is_small = Cut::has_few_loose && sizeof(T) <= max_word_bytes &&
                        Cut::items * source_t<In>::leaves().traffic <= max_word_bytes;
  return reduce_plan<Cut, T>::is_heavy && is_small ? blocks_that_fit(3, block_threads) : 1;
}

/// A running fold that needs no identity element.
template <class T, class Op>
struct accumulator : folder<T, Op> {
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
template <int InFlight, class Cut, class In, class Fold, class Meanwhile>
__device__ __forceinline__ void add_batch(const Cut& cut, tile_batch<block_threads> batch,
                                          const In& in, Fold& fold, Meanwhile meanwhile) {
  const auto places = cut.template places<InFlight>(batch);
  const auto source = cut.origin_of(detail::lower<use::reading>(in), batch);
  const auto start = [&](int k) {
    return source.slice(places[k].index, places[k].by).template fetch<Cut::items>(true);
  };
  auto pending = detail::make_array<decltype(start(0)), InFlight>(start);
  meanwhile();
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < InFlight; ++k) {
    if (!batch.has(k)) return;
    fold.add(pending[k]());
  }
}

/// A grid of one block writes the result to `out`; a larger one, a partial result for each block.
/// In this order, the parameters that a simple sum needs fit one line of constant memory.
template <class Plan, class In, class Out, class T, class Op>
__global__ void __launch_bounds__(block_threads, (reduce_resident<decltype(Plan::cut), In, T>()))
    reduce_kernel(In in, Op op, T init, Out out, T* partials, Plan plan) {
  const auto& cut = plan.cut;
  backend::admit_follow_up();
  backend::await_earlier_kernel();
  const auto rank = static_cast<int>(threadIdx.x);
  if (cut.tiles == 0 && cut.loose == 0) {
    if (rank == 0) detail::assign(*out, init);
    return;
  }

  using index = decltype(cut.loose);
  const auto share =
      static_cast<index>(decltype(plan.cut)::has_few_loose ? block_threads : plan.loose_share);
  const index loose_first = static_cast<index>(blockIdx.x) * share;
  const index loose = lesser(cut.loose - loose_first, share);
  accumulator<T, Op> fold{{op}, init};
  const auto add_loose_items = [&] {
    GAIT_DETAIL_NO_UNROLL
    for (index i = rank; i < loose; i += block_threads) {
      fold.add(detail::read_tile<1>(detail::advanced(in, cut.loose_index(loose_first + i)), false));
    }
  };

  std::int64_t first = std::int64_t{blockIdx.x} * Plan::batch;
  const int busy = valid_items(greater<std::int64_t>(cut.tiles - first, loose), block_threads);
  if (cut.tiles == 0) {
    add_loose_items();
  } else {
    const unsigned stride = gridDim.x * Plan::batch;
    GAIT_DETAIL_NO_UNROLL
    for (; first + stride < cut.tiles; first += stride) {
      detail::add_batch<Plan::in_flight>(cut, {first, Plan::batch}, in, fold, [] {});
    }
    detail::add_batch<Plan::in_flight>(cut, {first, valid_items(cut.tiles - first, Plan::batch)},
                                       in, fold, add_loose_items);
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

/// With room at `partials` for a value from each block, if there are several.
template <class Plan, class In, class Out, class T, class Op>
status_t run_reduce(const In& in, const Out& out, Plan plan, const Op& op, const T& init,
                    T* partials, stream_t stream) {
  if (const status_t error = plan.fit_to_device(stream)) return error;
  const status_t status = backend::launch(reduce_kernel<Plan, In, Out, T, Op>,
                                          {static_cast<unsigned>(plan.blocks), block_threads},
                                          stream, in, op, init, out, partials, plan);
  if (status != success || plan.blocks == 1) return status;

  // If each partial result has a thread, tiles only take longer.
  using last_cut = even_cut<reduce_items<T*>(), block_threads>;
  using last_plan = reduce_plan<last_cut, T>;
  const last_cut cut = plan.blocks <= block_threads
                           ? last_cut::all_loose(static_cast<int>(plan.blocks))
                           : last_cut(plan.blocks);
  return backend::launch_follow_up(reduce_kernel<last_plan, T*, Out, T, Op>, {1, block_threads},
                                   stream, partials, op, init, out, partials, last_plan(cut, 1));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
