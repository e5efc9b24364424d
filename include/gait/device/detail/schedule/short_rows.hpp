#pragma once

#include "../../../collective/allreduce.hpp"
#include "../policy/rows.hpp"
#include "held_output.hpp"
#include "launch.hpp"
#include "row_pass.hpp"

// The schedule of `transform_rows` for rows that part of a warp can take. A block holds several
// consecutive rows as one stretch, so its loads and stores are whole words whatever the width. Each
// group of lanes then calls the agent on one row after another.
//
// An agent is called with a thread's view of a held row, which has:
//
//   index, width         of the row
//   is_first()           whether this is the first of its threads
//   fold(f, op, init)    the fold of `init` and `f` of each item, for every thread
//   write(f)             sets each item of the output to `f` of the input's

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out>
struct short_rows_plan {
  using policy = short_rows_policy;
  using input = held_input<source_t<In>>;
  using output = held_output<sink_t<Out>>;

  /// Where little is held, the work of a lane still has to be bounded.
  static constexpr int item_bytes = greater(input::item_bytes + output::item_bytes, 2);
  static constexpr int max_width = policy::max_row_bytes / item_bytes;

  short_rows_plan(const In& in, int row_width)
      : width(row_width), cycles_follow_rows(detail::cycles_follow_rows(in, width)) {
    const int bytes = width * item_bytes;
    const int most_lanes = lesser(width / input::tile_items, min_warp_lanes); // None is idle.
    while (2 * lanes() <= most_lanes && (lanes() * policy::lane_bytes < bytes || crowds_banks()))
      ++lane_bits;
    const int rounds = clamp(lanes() * policy::thread_bytes / bytes, 1, policy::max_rounds);
    block_rows = lesser(rounds * policy::threads / lanes(), policy::max_block_bytes / bytes);
  }

  /// Shared memory serves eight lanes' words at once, unless they lie in the same banks.
  bool crowds_banks() const {
    array<int, 8> words_in_bank{};
    for (int lane = 0; lane < 8; ++lane) {
      const int word = lane / lanes() * width / input::tile_items + lane % lanes();
      if (++words_in_bank[word % 8] > policy::bank_conflicts) return true;
    }
    return false;
  }

  GAIT_HOST_DEVICE int lanes() const { return 1 << lane_bits; }
  GAIT_HOST_DEVICE int capacity() const { return block_rows * width; }

  /// Shared memory has the input, and then the output.
  GAIT_HOST_DEVICE int output_byte() const { return input::bytes_for(capacity()); }
  int shared_bytes() const { return output_byte() + output::bytes_for(capacity()); }

  int width;
  bool cycles_follow_rows;
  int lane_bits = 0;
  int block_rows;
};

template <int FoldedItems, int WrittenItems, class Source, class Sink>
struct short_row {
  __device__ __forceinline__ bool is_first() const { return pass.rank == 0; }

  template <class F, class Op, class T>
  __device__ __forceinline__ T fold(const F& f, folder<T, Op> op, const T& init) {
    thread_fold<T> own = detail::start_fold(op, init, is_first());
    pass.fold<FoldedItems>(source, f, op, own);
    return detail::fold_in_group(own.value, op, pass.threads);
  }

  template <class F>
  __device__ __forceinline__ void write(const F& f) {
    pass.write<WrittenItems>(source, f, skew,
                             [&](int first, const auto& results) GAIT_DETAIL_INLINE_LAMBDA {
                               store_columns<alone> store{};
                               detail::moved(sink, first).distribute(results, store);
                             });
    was_written = true;
  }

  std::int64_t index;
  std::int64_t width;
  Source source;
  Sink sink;
  row_pass<false> pass;
  int skew;
  bool was_written = false;
};

/// A block's work on so many `rows`, from `first_row` on.
template <class In, class Out, class Agent>
__device__ __forceinline__ void transform_stretch(const In& in, const Out& out, Agent& agent,
                                                  const short_rows_plan<In, Out>& plan,
                                                  std::int64_t first_row, int rows) {
  using input = typename short_rows_plan<In, Out>::input;
  using output = typename short_rows_plan<In, Out>::output;
  constexpr int threads = short_rows_policy::threads;
  constexpr int N = written_items<sink_t<Out>>(input::tile_items);

  const auto source = detail::moved(detail::lower<use::reading>(in), first_row * plan.width);
  const auto sink = detail::moved(detail::lower<use::writing>(out), first_row * plan.width);
  const column_room inputs{backend::uniform(backend::dynamic_shared_memory()), plan.capacity()};
  const column_room outputs = inputs.after(plan.output_byte());

  input::fill(source, inputs, rows * plan.width);
  detail::await_held_input();

  const int lead = detail::skew_of(sink) & (max_held_lead - 1);
  const auto from = input::template view<false>(source, inputs);
  const auto to = output::view(sink, outputs, lead);
  const auto rank = static_cast<int>(threadIdx.x);
  const row_pass<false> pass{plan.width, rank & (plan.lanes() - 1), plan.lanes(), 0,
                             plan.cycles_follow_rows};
  const int group = rank >> plan.lane_bits;
  const int groups = threads >> plan.lane_bits;
  unsigned left_alone = 0; // A bit for each of the group's rows.
  unsigned bit = 1;
  GAIT_DETAIL_NO_UNROLL
  for (int row = group; row < rows; row += groups, bit *= 2) {
    const int first = row * plan.width;
    short_row<input::tile_items, N, decltype(from), decltype(to)> held{
        first_row + row,          plan.width, detail::moved(from, first),
        detail::moved(to, first), pass,       lead + first};
    agent(held);
    if (!held.was_written) left_alone |= bit;
  }

  // The block writes the whole stretch, or else each group those of its rows that it should.
  const bool is_whole = __syncthreads_and(left_alone == 0 ? 1 : 0) != 0;
  const row_pass<true> flush{is_whole ? rows * plan.width : plan.width, is_whole ? rank : pass.rank,
                             is_whole ? threads : pass.threads, 0, false};
  GAIT_DETAIL_NO_UNROLL
  for (int row = is_whole ? 0 : group; row < rows;
       row += is_whole ? rows : groups, left_alone /= 2) {
    if (left_alone % 2 == 0) output::flush(sink, outputs, lead, row * plan.width, flush);
  }
}

template <class In, class Out, class Agent, class Count>
__global__ void __launch_bounds__(short_rows_policy::threads, short_rows_policy::blocks)
    short_rows_kernel(grid_number grid, In in, Out out, Agent agent, Count given,
                      short_rows_plan<In, Out> plan) {
  const std::int64_t rows = detail::read_count(given);
  detail::for_each_part<Count, true>(grid, ceil_div<std::int64_t>(rows, plan.block_rows),
                                     [&](std::int64_t stretch) GAIT_DETAIL_INLINE_LAMBDA {
                                       const std::int64_t first_row = stretch * plan.block_rows;
                                       detail::transform_stretch(
                                           in, out, agent, plan, first_row,
                                           valid_items(rows - first_row, plan.block_rows));
                                     });
}

/// For a positive number of `rows`, of a positive `width` up to the plan's `max_width`.
template <class In, class Out, class Count, class Agent>
status_t run_short_rows(const In& in, const Out& out, const Count& rows, int width,
                        const Agent& agent, stream_t stream) {
  const short_rows_plan<In, Out> plan(in, width);
  const auto stretches = ceil_div<std::int64_t>(detail::most_of(rows), plan.block_rows);
  const many_blocks shape{blocks_for<Count>(stretches), short_rows_policy::threads,
                          static_cast<std::size_t>(plan.shared_bytes())};
  return detail::launch_blocks(short_rows_kernel<In, Out, Agent, Count>, shape, stream, in, out,
                               agent, rows, plan);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
