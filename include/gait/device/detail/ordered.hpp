#pragma once

#include "../../backend/follow_up.hpp"
#include "check_device_code.hpp"
#include "chunk.hpp"
#include "scratch.hpp"

// The driver behind scan, select, unique and run lengths, where what becomes of an item depends on
// all the items before it. It reads the input once.
//
// Each block takes the next portion of the range, and each of its gangs a chunk of that. A gang
// reads its chunk into shared memory, where it is cheap to hold while the block waits for those
// before it, and then writes its results. Neither vendor promises in which order blocks start, so
// they draw their portions from a counter: whoever a block waits for is running.
//
// A job has:
//   in                   the input
//   value                what it holds in registers
//   summary              what a chunk tells those after it
//   items                how many a tile has
//   room_bytes(rounds)   the shared memory that a gang needs
//   wants_odd_rounds     whether an even number of them would make lanes share banks
//   needs_predecessor    whether a chunk needs the item before it
//   operator()(chunk)    the work of one gang
//   try_out()            a trial, as for check_device_code

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The unit of scratch memory.
struct alignas(max_word_bytes) scratch_word {
  unsigned char bytes[max_word_bytes];
};

/// How a range is shared out. The order of the fold follows from this alone.
template <class Job>
struct ordered_plan {
  using summary = typename Job::summary;
  using item = value_t<decltype(Job::in)>;

  static constexpr int resident = resident_blocks<typename Job::value>(
      chunk_tuning<decltype(Job::in), Job::items>::blocks, block_threads);

  /// A slot's summary may be followed by the last item of its portion, as bytes.
  static constexpr int slot_bytes =
      line_bytes *
      ceil_div(bytes_of<posted<summary>> + (Job::needs_predecessor ? bytes_of<item> : 0),
               line_bytes);

  ordered_plan(std::int64_t items, backend::device_size device) : count(items) {
    const auto needed = greater<std::int64_t>(ceil_div<std::int64_t>(count, round_items), 1);
    rounds = choose_rounds(needed, device);
    gang_bytes = line_bytes * ceil_div(Job::room_bytes(rounds), line_bytes);
    portions = ceil_div<std::int64_t>(needed, rounds);
    slots = summary_tree<summary>::slots_for(portions);
  }

  GAIT_HOST_DEVICE int portion_items() const { return rounds * round_items; }

  /// The slots, and then the counter.
  std::int64_t scratch_words() const {
    return portions == 1 ? 0 : slots * (slot_bytes / max_word_bytes) + 1;
  }

  __device__ summary_tree<summary> tree() const {
    return {scratch, slot_bytes, static_cast<int>(portions - 1)};
  }
  __device__ unsigned* counter() const {
    return reinterpret_cast<unsigned*>(scratch + slots * slot_bytes);
  }
  __device__ cells_for<item>* last_item_of(std::int64_t portion) const {
    return reinterpret_cast<cells_for<item>*>(&tree().slot(portion) + 1);
  }

  std::int64_t count;
  std::int64_t portions;
  std::int64_t slots;
  int rounds;
  int gang_bytes;
  unsigned char* scratch = nullptr;

private:
  static constexpr int round_items = block_threads * Job::items;
  static constexpr int round_bytes = block_gangs * Job::room_bytes(1024) / 1024;

  /// The more of the range that waits in shared memory, the less the waiting costs, as long as
  /// several blocks take turns. Each has a fifth, less what the runtime keeps, within the 48 KiB
  /// that every device allows.
  static int most_rounds(int shared_bytes) {
    const int block_bytes = clamp(shared_bytes / 5 - 1024, 22 << 10, 47 << 10);
    return greater((block_bytes - bytes_of<block_notes<summary>>) / round_bytes, 1);
  }

  /// One block needs no scratch memory. Otherwise a short range is quicker in many blocks, and a
  /// block that reads much more than it holds needs the cache more than the shared memory. But the
  /// slots must stay under 1% of the data.
  static int choose_rounds(std::int64_t needed, backend::device_size device) {
    const int most = most_rounds(device.shared_bytes);
    if (needed <= most) return static_cast<int>(needed);
    constexpr int fewest = ceil_div(128 * slot_bytes, round_bytes);
    constexpr int round_traffic =
        round_items * greater(source_t<decltype(Job::in)>::leaves().traffic, 1);
    const int wanted =
        valid_items(needed / (2 * device.multiprocessors), (88 << 10) / round_traffic);
    const int chosen = lesser(greater(wanted, fewest), most);
    if (!Job::wants_odd_rounds || chosen % 2 != 0) return chosen;
    return chosen < most ? chosen + 1 : chosen - 1;
  }
};

/// Empties the slots, and sets aside the items that a block needs but another may overwrite.
template <class Job, class In>
__global__ void __launch_bounds__(block_threads)
    prepare_slots_kernel(grid_number grid, In in, ordered_plan<Job> plan) {
  backend::admit_follow_up();
  const std::int64_t slot = grid.block() * block_threads + threadIdx.x;
  if (slot == 0) *plan.counter() = 0;
  if (slot < plan.slots) plan.tree().slot(slot) = {};
  if constexpr (Job::needs_predecessor) {
    if (slot + 1 >= plan.portions) return;
    const value_t<In> last = *detail::advanced(in, (slot + 1) * plan.portion_items() - 1);
    *plan.last_item_of(slot) = detail::to_cells(last);
  }
}

template <class Job>
__global__ void __launch_bounds__(block_threads, ordered_plan<Job>::resident)
    ordered_kernel(Job job, ordered_plan<Job> plan) {
  using summary = typename Job::summary;
  backend::await_earlier_kernel();
  unsigned char* const shared = backend::gang_uniform(backend::dynamic_shared_memory());
  auto& notes = *reinterpret_cast<block_notes<summary>*>(shared);

  int portion = 0;
  if (plan.portions > 1) {
    if (threadIdx.x == 0) notes.portion = static_cast<int>(atomicAdd(plan.counter(), 1U));
    __syncthreads();
    portion = backend::gang_uniform(notes.portion);
  }

  const int gang = gang_in_block();
  const int chunk_items = plan.portion_items() / block_gangs;
  const auto first = lesser((std::int64_t{portion} * block_gangs + gang) * chunk_items, plan.count);
  const bool follows_a_block = Job::needs_predecessor && gang == 0 && portion > 0;
  job(chunk<summary, Job::items>{
      plan.tree(), notes, backend::gang_uniform(shared + sizeof notes + gang * plan.gang_bytes),
      follows_a_block ? plan.last_item_of(portion - 1) : nullptr, portion, gang, plan.rounds, first,
      plan.count - first});
}

template <class Job>
struct ordered_trial {
  __device__ __forceinline__ void operator()() { job.try_out(); }
  Job job;
};

template <class Job, class Scratch>
status_t run_ordered(const Job& job, std::int64_t count, const Scratch& scratch) {
  detail::check_device_code<ordered_trial<Job>>();
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
  ordered_plan<Job> plan(count, device);
  if (plan.portions > INT32_MAX) return invalid_value;

  const stream_t stream = scratch.stream;
  return scratch.template lend<scratch_word>(plan.scratch_words(), [&](scratch_word* words) {
    plan.scratch = reinterpret_cast<unsigned char*>(words);
    const auto bytes = sizeof(block_notes<typename Job::summary>) +
                       static_cast<std::size_t>(block_gangs * plan.gang_bytes);
    if (plan.portions == 1) {
      return backend::launch(ordered_kernel<Job>, {1, block_threads, bytes}, stream, job, plan);
    }
    if (const status_t error = detail::launch_blocks(
            prepare_slots_kernel<Job, decltype(Job::in)>,
            {ceil_div<std::int64_t>(plan.slots, block_threads)}, stream, job.in, plan)) {
      return error;
    }
    return detail::for_each_grid(plan.portions, [&](grid_number /*grid*/, unsigned blocks) {
      return backend::launch_follow_up(ordered_kernel<Job>, {blocks, block_threads, bytes}, stream,
                                       job, plan);
    });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
