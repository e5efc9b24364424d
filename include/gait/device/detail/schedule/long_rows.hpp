#pragma once

#include "../../../backend/cooperative_launch.hpp"
#include "../../../collective/allreduce.hpp"
#include "../policy/rows.hpp"
#include "launch.hpp"
#include "row_pass.hpp"

// The schedule of `transform_rows` for rows that take a block or more. An agent is as in
// short_rows.hpp.
//
// A row that fits a block's shared memory is held there. A longer one is cut into *parts*, each of
// which a block holds. Those blocks wait for each other at every fold, so their launch is
// cooperative, and they take one row after another. Where even a part is too long, each pass reads
// it again, a stretch at a time.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In>
struct long_rows_plan {
  using policy = long_rows_policy;
  using input = held_input<source_t<In>>;

  /// Where nothing is held, the work of a block still has to be bounded.
  static constexpr int item_bytes = greater(input::item_bytes, 1);

  /// A block for each row, until `cut_into_parts` is called.
  long_rows_plan(const In& in, std::int64_t all_rows, std::int64_t row_width,
                 backend::device_size device)
      : rows(all_rows), width(row_width), part_width(width),
        cycles_follow_rows(detail::cycles_follow_rows(in, width)) {
    if (width <= capacity_of(device.block_shared_bytes, policy::max_threads)) {
      capacity = static_cast<int>(width);
      threads = policy::threads_for(capacity * item_bytes, device);
    } else {
      threads = policy::part_threads;
      capacity = capacity_of(policy::part_bytes(device), threads);
    }
    rows_at_once = valid_items(rows, INT32_MAX / threads);
  }

  bool fits_a_block() const { return width <= capacity; }

  /// Takes as few rounds of rows as let so many `blocks` hold them, and then as many parts as keep
  /// all of those busy.
  void cut_into_parts(int blocks) {
    const int most_parts = lesser(blocks, threads);
    if (most_parts < 2) return;
    const int fewest_parts = valid_items(ceil_div<std::int64_t>(width, capacity), most_parts);
    const auto rounds = ceil_div<std::int64_t>(rows, blocks / fewest_parts);
    rows_at_once = static_cast<int>(ceil_div(rows, rounds));
    const auto even = ceil_div<std::int64_t>(width, lesser(blocks / rows_at_once, most_parts));
    const auto wanted = greater<std::int64_t>(even, policy::least_part_bytes / item_bytes);
    part_width = ceil_div<std::int64_t>(wanted, max_word_bytes) * max_word_bytes;
    parts = static_cast<int>(ceil_div(width, part_width));
  }

  backend::launch_shape shape() const {
    return {
        static_cast<unsigned>(rows_at_once * parts), static_cast<unsigned>(threads),
        static_cast<std::size_t>(block_team::shared_bytes(threads) + input::bytes_for(capacity))};
  }

  std::int64_t rows;
  std::int64_t width;
  std::int64_t part_width;
  bool cycles_follow_rows;
  int parts = 1;
  int rows_at_once;
  int threads;
  int capacity; ///< The items that a block can hold.
  block_team::slot* slots = nullptr;

private:
  /// The items that fit so many `bytes`, beside what so many threads need for their folds.
  static int capacity_of(int bytes, int folding) {
    const int room = bytes - block_team::shared_bytes(folding) - input::bytes_for(max_word_bytes);
    return greater(room / item_bytes / max_word_bytes * max_word_bytes, 1);
  }
};

template <class Source, class Sink>
struct long_row {
  using input = held_input<Source>;

  __device__ __forceinline__ bool is_first() const { return column == 0 && threadIdx.x == 0; }

  __device__ __forceinline__ bool is_held() const { return count <= room.capacity; }

  /// Reads the part, if it fits. Every thread of the block must be done with the last row.
  __device__ __forceinline__ void hold() const {
    if (!is_held()) return;
    input::fill(source, room, static_cast<int>(count));
    detail::await_held_input();
  }

  template <class F, class Op, class T>
  __device__ __forceinline__ T fold(const F& f, folder<T, Op> op, const T& init) {
    thread_fold<T> own = detail::start_fold(op, init, is_first());
    for_each_stretch(
        [&](std::int64_t /*first*/, const auto& items, row_pass<true> pass)
            GAIT_DETAIL_INLINE_LAMBDA { pass.fold<input::tile_items>(items, f, op, own); });
    return team.fold(own.value, op, own.busy);
  }

  template <class F>
  __device__ __forceinline__ void write(const F& f) {
    for_each_stretch(
        [&](std::int64_t first, const auto& items, row_pass<true> pass) GAIT_DETAIL_INLINE_LAMBDA {
          pass.write<written_items<Sink>(input::tile_items)>(items, f, detail::moved(sink, first));
        });
  }

  template <class Visit>
  __device__ __forceinline__ void for_each_stretch(Visit visit) const {
    GAIT_DETAIL_NO_UNROLL
    for (std::int64_t first = 0;; first += room.capacity) {
      const Source from = detail::moved(source, first);
      auto length = static_cast<int>(count);
      if (!is_held()) {
        if (first >= count) return;
        length = valid_items(count - first, room.capacity);
        __syncthreads();
        input::fill(from, room, length);
        detail::await_held_input();
      }
      visit(first, input::template view<true>(from, room),
            row_pass<true>{length, static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x),
                           column + first, cycles_follow_rows});
      if (is_held()) return;
    }
  }

  std::int64_t index;
  std::int64_t width;
  Source source; ///< These two start with the part.
  Sink sink;
  std::int64_t count;
  std::int64_t column;
  bool cycles_follow_rows;
  column_room room;
  block_team& team;
};

/// The parts of a row are neighbouring blocks.
template <class In, class Out, class Agent, class Count>
__global__ void __launch_bounds__(long_rows_policy::max_threads, 1)
    long_rows_kernel(In in, Out out, Agent agent, long_rows_plan<In> plan, Count given) {
  unsigned char* const shared = backend::uniform(backend::dynamic_shared_memory());
  const column_room room{shared + block_team::shared_bytes(static_cast<int>(blockDim.x)),
                         plan.capacity};
  const auto parts = static_cast<unsigned>(plan.parts);
  const unsigned first_row = parts == 1 ? blockIdx.x : blockIdx.x / parts;
  const std::int64_t rows = detail::read_count(given);
  if (is_on_device<Count> && first_row >= rows) return;
  const auto part = static_cast<int>(blockIdx.x - first_row * parts);
  const std::int64_t column = part * plan.part_width;
  block_team team(shared, parts == 1 ? nullptr : plan.slots + 2 * first_row * parts, part,
                  plan.parts);

  GAIT_DETAIL_NO_UNROLL
  for (std::int64_t row = first_row;;) {
    const std::int64_t first = row * plan.width + column;
    long_row<source_t<In>, sink_t<Out>> part_of_row{
        row,
        plan.width,
        detail::moved(detail::lower<use::reading>(in), first),
        detail::moved(detail::lower<use::writing>(out), first),
        lesser(plan.part_width, plan.width - column),
        column,
        plan.cycles_follow_rows,
        room,
        team};
    part_of_row.hold();
    agent(part_of_row);
    row += plan.rows_at_once;
    if (row >= rows) return;
    __syncthreads();
  }
}

/// For a positive number of `rows`, of a positive `width`.
template <class In, class Out, class Count, class Agent, class Scratch>
status_t run_long_rows(const In& in, const Out& out, const Count& rows, std::int64_t width,
                       const Agent& agent, const Scratch& scratch) {
  using slot = block_team::slot;
  const stream_t stream = scratch.stream;
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, stream)) return error;
  long_rows_plan<In> plan(in, detail::most_of(rows), width, device);
  plan.rows_at_once = static_cast<int>(blocks_for<Count>(plan.rows_at_once));
  constexpr int most_together = long_rows_policy::parts_together;
  const int slots = plan.fits_a_block() ? 0 : 2 * most_together * device.multiprocessors;

  return scratch.template lend<slot>(slots, [&](slot* lent) {
    auto* const kernel = long_rows_kernel<In, Out, Agent, Count>;
    if (const status_t error = backend::allow_shared_bytes(kernel, plan.shape().shared_bytes,
                                                           device.block_shared_bytes))
      return error;
    if (!plan.fits_a_block()) {
      int together = 0;
      if (const status_t error = backend::count_cooperating(together, kernel, plan.shape(), stream))
        return error;
      plan.cut_into_parts(lesser(together, most_together) * device.multiprocessors);
    }
    const backend::launch_shape shape = plan.shape();
    if (plan.parts == 1) return backend::launch(kernel, shape, stream, in, out, agent, plan, rows);
    plan.slots = lent;
    if (const status_t error = backend::clear(lent, 2 * sizeof(slot) * shape.blocks, stream))
      return error;
    return backend::launch_cooperative(kernel, shape, stream, in, out, agent, plan, rows);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
