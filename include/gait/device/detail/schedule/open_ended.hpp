#pragma once

#include "../../../backend/cooperative_launch.hpp"
#include "ordered.hpp"

// The ordered schedule for a range of which the host knows no bound, as with a scan of segments. A
// fixed number of blocks draw one block tile after another, and the slots are used in *laps*.
//
// Each lap has a look-back of its own, whose first leaf is the fold of all the laps before. The
// last block of a lap posts that once all the others have looked back. No tile of the next lap can
// end sooner, and one must end before the lap after that begins. So two sets of slots are enough.
//
// An agent is an `ordered_agent` that needs no predecessor. Its `start()` gives the range, on the
// device. Each lap folds `init` in again, so the range's first aggregate must ignore all before it.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Agent>
struct lap_plan {
  using policy = typename Agent::policy;
  using aggregate = typename Agent::aggregate;
  using storage = typename look_back<aggregate, policy::threads>::storage;

  static constexpr int slot_bytes = line_bytes * ceil_div(bytes_of<posted<aggregate>>, line_bytes);

  explicit lap_plan(backend::device_size device)
      : blocks(policy::resident_blocks * device.multiprocessors),
        most_rounds(greater(lesser(rounds_that_fit<Agent>(device), rounds_worth_taking<Agent>), 1)),
        slots(static_cast<int>(look_back_tree<aggregate>::slots_for(blocks + 1))) {
    if (Agent::wants_odd_rounds && most_rounds % 2 == 0) --most_rounds;
    lane_bytes = 4 * ceil_div(Agent::lane_bytes(most_rounds), 4);
  }

  /// The slots of two laps, and then a line for each counter.
  int scratch_bytes() const { return 2 * (slots * slot_bytes + line_bytes); }

  __device__ look_back_tree<aggregate> tree(unsigned lap) const {
    return {scratch + lap % 2 * static_cast<unsigned>(slots * slot_bytes), slot_bytes, blocks,
            lap + 1};
  }
  __device__ unsigned* drawn() const {
    return reinterpret_cast<unsigned*>(scratch + 2 * slots * slot_bytes);
  }
  __device__ unsigned* looked_back() const { return drawn() + line_bytes / 4; }

  /// A short range is spread over all the blocks.
  __device__ int rounds_for(std::int64_t count) const {
    const int all_blocks = blocks * policy::threads * policy::items;
    const int rounds = ceil_div(valid_items(count, most_rounds * all_blocks), all_blocks);
    return Agent::wants_odd_rounds ? rounds | 1 : greater(rounds, 1);
  }

  int blocks; ///< A lap has as many block tiles.
  int most_rounds;
  int slots;
  int lane_bytes;
  unsigned char* scratch = nullptr;
};

/// A `look_back` within a lap, which also passes the fold on to the next.
template <class Agent>
struct lap_look_back {
  using aggregate = typename Agent::aggregate;
  static constexpr int threads = Agent::policy::threads;

  template <class Fold>
  __device__ __forceinline__ aggregate prefix(const aggregate& own, Fold& fold,
                                              const aggregate& init) const {
    if (lap == 0 && within.block_tile == 1 && threadIdx.x == 0) within.tree.node(0, 0).post(init);
    const aggregate before = within.prefix(own, fold, init);
    if (within.warp != threads / warp_lanes - 1) return before;

    const bool leads = lane_in_warp() == 0;
    if (leads) atomicAdd(plan.looked_back(), 1U);
    if (within.block_tile == plan.blocks) {
      const unsigned all = (lap + 1) * static_cast<unsigned>(plan.blocks);
      while (backend::vote(leads && atomicAdd(plan.looked_back(), 0U) != all) != 0)
        backend::pause();
      if (leads) plan.tree(lap + 1).node(0, 0).post(fold(before, own), lap + 2);
    }
    return before;
  }

  look_back<aggregate, threads> within;
  const lap_plan<Agent>& plan;
  unsigned lap;
};

template <class Agent>
__global__ void __launch_bounds__(Agent::policy::threads, Agent::policy::blocks)
    open_ended_kernel(Agent agent, lap_plan<Agent> plan) {
  using policy = typename Agent::policy;
  unsigned char* const shared = backend::uniform(backend::dynamic_shared_memory());
  auto& storage = *reinterpret_cast<typename lap_plan<Agent>::storage*>(shared);
  const index_range<std::int64_t> all = agent.start();
  if (all.end <= all.begin) return;
  const int rounds = plan.rounds_for(all.end - all.begin);
  const int warp = warp_in_block();
  const int block_items = rounds * policy::threads * policy::items;

  for (;;) {
    if (threadIdx.x == 0) storage.block_tile = static_cast<int>(atomicAdd(plan.drawn(), 1U));
    __syncthreads();
    const auto drawn = static_cast<unsigned>(backend::uniform(storage.block_tile));
    const std::int64_t block_first = all.begin + std::int64_t{drawn} * block_items;
    if (block_first >= all.end) return;

    const unsigned lap = drawn / static_cast<unsigned>(plan.blocks);
    const auto in_lap = static_cast<int>(drawn % static_cast<unsigned>(plan.blocks));
    const auto first = lesser(block_first + warp * rounds * warp_lanes * policy::items, all.end);
    agent(warp_tile<lap_look_back<Agent>, policy>{
        {{plan.tree(lap), storage, in_lap + 1, warp}, plan, lap},
        backend::uniform(shared + sizeof storage + warp * warp_lanes * plan.lane_bytes),
        nullptr,
        rounds,
        rounds,
        first,
        valid_items(all.end - first, INT32_MAX),
        first == all.begin});
  }
}

template <class Agent, class Scratch>
status_t run_open_ended(const Agent& agent, const Scratch& scratch) {
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
  lap_plan<Agent> plan(device);
  using scratch_word = word<max_word_bytes>;
  const int words = plan.scratch_bytes() / max_word_bytes;
  return scratch.template lend<scratch_word>(words, [&](scratch_word* lent) {
    constexpr unsigned threads = Agent::policy::threads;
    plan.scratch = reinterpret_cast<unsigned char*>(lent);
    const auto bytes = sizeof(typename lap_plan<Agent>::storage) +
                       threads * static_cast<std::size_t>(plan.lane_bytes);
    if (const status_t error = backend::allow_shared_bytes(open_ended_kernel<Agent>, bytes))
      return error;
    if (const status_t error =
            backend::clear(lent, static_cast<std::size_t>(plan.scratch_bytes()), scratch.stream))
      return error;
    return backend::launch(open_ended_kernel<Agent>,
                           {static_cast<unsigned>(plan.blocks), threads, bytes}, scratch.stream,
                           agent, plan);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
