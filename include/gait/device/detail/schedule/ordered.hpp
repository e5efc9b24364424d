#pragma once

#include "../../../backend/dependent_launch.hpp"
#include "../../../collective/look_back.hpp"
#include "launch.hpp"
#include "warp_tile.hpp"

// The ordered schedule, behind scans, selects and folds by key, where what becomes of an item
// depends on all the items before it. It reads the input once.
//
// Each block takes the next block tile of the range, and each of its warps a warp tile of that. A
// warp reads its tile into shared memory, where it is cheap to hold during the look-back, and then
// writes its results. Neither vendor promises in which order blocks start, so they draw their tiles
// from a counter: whoever a block waits for is running. A count on the device is read by every
// block that has items before the last of them has its prefix, so that one may overwrite it.
//
// ordered_agent.hpp says what it needs of an agent.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The input whose predecessors an agent needs, or else a stand-in.
template <class Agent>
auto compared_by([[maybe_unused]] const Agent& agent) {
  if constexpr (Agent::needs_predecessor) {
    return agent.compared();
  } else {
    return static_cast<const char*>(nullptr);
  }
}

template <class Agent>
using compared_t = decltype(detail::compared_by(detail::declval<const Agent&>()));

template <class Agent>
inline constexpr int round_bytes =
    Agent::policy::threads * (Agent::lane_bytes(2048) - Agent::lane_bytes(1024)) / 1024;

template <class Agent, class Policy = typename Agent::policy>
inline constexpr int rounds_worth_taking =
    Policy::most_traffic / (Policy::threads * Policy::items * Agent::traffic);

/// How many rounds a block has shared memory for, beside that of its look-back.
template <class Agent>
int rounds_that_fit(backend::device_size device) {
  using policy = typename Agent::policy;
  using storage = typename look_back<typename Agent::aggregate, policy::threads>::storage;
  constexpr int fixed = Agent::lane_bytes(1024) * policy::threads - 1024 * round_bytes<Agent>;
  constexpr int rounding = 7 * policy::threads;
  return (policy::shared_bytes(device) - bytes_of<storage> - fixed - rounding) / round_bytes<Agent>;
}

/// How a range is partitioned. The order of the fold follows from this alone.
template <class Agent>
struct ordered_plan {
  using policy = typename Agent::policy;
  using aggregate = typename Agent::aggregate;
  using item = value_t<compared_t<Agent>>;
  using storage = typename look_back<aggregate, policy::threads>::storage;

  /// A slot's aggregate may be followed by the last item of its block tile, as bytes.
  static constexpr int slot_bytes =
      line_bytes *
      ceil_div(bytes_of<posted<aggregate>> + (Agent::needs_predecessor ? bytes_of<item> : 0),
               line_bytes);

  ordered_plan(std::int64_t items, int all_rows, int oversubscription, backend::device_size device)
      : count(items), rows(all_rows),
        rounds(choose_rounds(row_rounds(), rows, oversubscription, device)),
        held_rounds(lesser(rounds, most_held(device))),
        lane_bytes(4 * ceil_div(Agent::lane_bytes(held_rounds), 4)),
        block_tiles(ceil_div<std::int64_t>(row_rounds(), rounds)),
        slots(look_back_tree<aggregate>::slots_for(block_tiles)) {}

  GAIT_HOST_DEVICE int block_items() const { return rounds * round_items; }

  /// The slots, and then the counter. A shorter range may have more block tiles, so this is room
  /// for as many as any has. Cut into rows, it has no more slots.
  std::int64_t scratch_words(backend::device_size device) const {
    if (block_tiles == 1) return 0;
    const auto all_rounds = ceil_div<std::int64_t>(rows * count, round_items);
    const auto if_long = ceil_div<std::int64_t>(all_rounds, choose_rounds(INT64_MAX, 1, 1, device));
    const auto if_short = lesser<std::int64_t>(ceil_div<std::int64_t>(all_rounds, fewest_rounds),
                                               2 * policy::least_blocks * device.multiprocessors);
    return look_back_tree<aggregate>::slots_for(greater(if_long, if_short)) *
               (slot_bytes / max_word_bytes) +
           1;
  }

  __device__ look_back_tree<aggregate> tree(int row = 0) const {
    return {scratch + row * slots * slot_bytes, slot_bytes, static_cast<int>(block_tiles - 1)};
  }
  __device__ unsigned* counter() const {
    return reinterpret_cast<unsigned*>(scratch + rows * slots * slot_bytes);
  }
  __device__ cells_for<item>* last_item_of(std::int64_t block_tile) const {
    return reinterpret_cast<cells_for<item>*>(&tree().slot(block_tile) + 1);
  }

  std::int64_t count; ///< Of each row, as are the block tiles and the slots.
  int rows;
  int rounds;
  int held_rounds;
  int lane_bytes;
  std::int64_t block_tiles;
  std::int64_t slots;
  unsigned char* scratch = nullptr;

private:
  static constexpr int round_items = policy::threads * policy::items;

  /// With these, the slots are under 1% of the data, unless shared memory has no room for them.
  static constexpr int fewest_rounds =
      lesser(ceil_div(110 * slot_bytes, round_items* Agent::item_bytes),
             greater((48 << 10) / round_bytes<Agent>, 1));

  std::int64_t row_rounds() const {
    return greater<std::int64_t>(ceil_div<std::int64_t>(count, round_items), 1);
  }

  static int most_held(backend::device_size device) {
    return greater(rounds_that_fit<Agent>(device), fewest_rounds);
  }

  static int choose_rounds(std::int64_t needed, int rows, int oversubscription,
                           backend::device_size device) {
    if (needed <= most_held(device)) return static_cast<int>(needed); // One block needs no scratch.

    const int most = oversubscription * most_held(device);

    const int wanted = valid_items(needed * rows / (policy::least_blocks * device.multiprocessors),
                                   rounds_worth_taking<Agent>);
    const int chosen = clamp(wanted, fewest_rounds, most);
    if (!Agent::wants_odd_rounds || chosen % 2 != 0) return chosen;
    return chosen < most ? chosen + 1 : greater(chosen - 1, fewest_rounds);
  }
};

/// Empties the slots, and sets aside the items that a block needs but another may overwrite.
template <class Agent, class In, class Count>
__global__ void __launch_bounds__(block_threads)
    prepare_slots_kernel(grid_number grid, In in, ordered_plan<Agent> plan, Count count) {
  backend::admit_dependents();
  const std::int64_t slot = grid.block() * block_threads + threadIdx.x;
  if (slot == 0) *plan.counter() = 0;
  if (slot < plan.rows * plan.slots) plan.tree().slot(slot) = {};
  if constexpr (Agent::needs_predecessor) {
    const std::int64_t end = (slot + 1) * plan.block_items();
    if (end >= detail::read_count(count)) return;
    const value_t<In> last = *detail::advanced(in, end - 1);
    *plan.last_item_of(slot) = detail::to_cells(last);
  }
}

template <class Agent, class Count>
__global__ void __launch_bounds__(Agent::policy::threads, Agent::policy::blocks)
    ordered_kernel(Agent agent, ordered_plan<Agent> plan, Count given) {
  using policy = typename Agent::policy;
  backend::await_earlier_kernel();
  const std::int64_t count = detail::read_count(given);
  unsigned char* const shared = backend::uniform(backend::dynamic_shared_memory());
  auto& storage = *reinterpret_cast<typename ordered_plan<Agent>::storage*>(shared);

  int block_tile = static_cast<int>(blockIdx.x);
  if (plan.block_tiles > 1) {
    if (threadIdx.x == 0) storage.block_tile = static_cast<int>(atomicAdd(plan.counter(), 1U));
    __syncthreads();
    block_tile = backend::uniform(storage.block_tile);
  }

  int row = 0;
  if (plan.rows > 1) {
    row = block_tile / static_cast<int>(plan.block_tiles);
    block_tile -= row * static_cast<int>(plan.block_tiles);
  }
  const std::int64_t block_first = std::int64_t{block_tile} * plan.block_items();
  if (is_on_device<Count> && block_tile > 0 && block_first >= count) return;

  const int warp = warp_in_block();
  const int in_block = warp * plan.rounds * warp_lanes * policy::items;
  const auto first = lesser(block_first + in_block, count);
  const bool follows_a_block = Agent::needs_predecessor && warp == 0 && block_tile > 0;
  agent(warp_tile<look_back<typename Agent::aggregate, policy::threads>, policy>{
      {plan.tree(row), storage, block_tile, warp},
      backend::uniform(shared + sizeof storage + warp * warp_lanes * plan.lane_bytes),
      follows_a_block ? plan.last_item_of(block_tile - 1) : nullptr,
      plan.rounds,
      plan.held_rounds,
      row * count + first,
      valid_items(count - first, INT32_MAX),
      row == 0 && block_tile == 0 && warp == 0});
}

/// A scan may have several `rows` of `count` items, each with a look-back of its own. An
/// agent that can read items twice may take tiles of up to `oversubscription` times what it can
/// hold.
template <class Agent, class Count, class Scratch>
status_t run_ordered(const Agent& agent, const Count& count, const Scratch& scratch, int rows = 1,
                     int oversubscription = 1) {
  const stream_t stream = scratch.stream;
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, stream)) return error;
  ordered_plan<Agent> plan(detail::most_of(count), rows, oversubscription, device);
  if (plan.block_tiles > INT32_MAX / rows) return invalid_value;

  using scratch_word = word<max_word_bytes>;
  return scratch.template lend<scratch_word>(plan.scratch_words(device), [&](scratch_word* words) {
    constexpr unsigned threads = Agent::policy::threads;
    plan.scratch = reinterpret_cast<unsigned char*>(words);
    const auto bytes = sizeof(typename ordered_plan<Agent>::storage) +
                       threads * static_cast<std::size_t>(plan.lane_bytes);
    if (const status_t error = backend::allow_shared_bytes(ordered_kernel<Agent, Count>, bytes))
      return error;
    if (plan.block_tiles == 1) {
      return backend::launch(ordered_kernel<Agent, Count>,
                             {static_cast<unsigned>(rows), threads, bytes}, stream, agent, plan,
                             count);
    }
    if (const status_t error =
            detail::launch_blocks(prepare_slots_kernel<Agent, compared_t<Agent>, Count>,
                                  {ceil_div<std::int64_t>(rows * plan.slots, block_threads)},
                                  stream, detail::compared_by(agent), plan, count)) {
      return error;
    }
    return detail::for_each_grid(
        rows * plan.block_tiles, [&](grid_number /*grid*/, unsigned blocks) {
          return backend::launch_dependent(ordered_kernel<Agent, Count>, {blocks, threads, bytes},
                                           stream, agent, plan, count);
        });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
