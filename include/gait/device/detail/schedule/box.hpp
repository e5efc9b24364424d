#pragma once

#include "../../../backend/dependent_launch.hpp"
#include "../plan/box_planner.hpp"
#include "input_image.hpp"
#include "launch.hpp"
#include "output_image.hpp"
#include "slice.hpp"

// The schedule behind jobs whose order is not that of their memory: copies of tensors, and folds
// and scans along axes. A block copies a box of each leaf into shared memory as it lies, in the
// leaf's own order. There any order is cheap, and each thread walks a slice. The input's functors
// run only then, so none sees what lies between the items. Results go to an image of the output,
// and from there to memory in the output's order.
//
// Its agent has:
//   policy                 a `box_policy`
//   operator()(in, box)    the block's work on the images of one box
//   write(box)             what it then writes, while the next box is on its way

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A box whose input is in shared memory.
template <int Images, int Operands>
struct staged_box {
  __device__ __forceinline__ image_view image(int operand) const {
    return {plan.images[operand], shared, position.offset[operand], position.ends};
  }

  __device__ __forceinline__ int slice_count() const {
    return plan.slices.lines.count * plan.slices.slices;
  }

  __device__ __forceinline__ slice<Images> slice_of(int number) const {
    return {plan.slices, number, shared, {first, position.offset[Operands - 1]}, position.ends};
  }

  /// Shared memory for the agent.
  __device__ __forceinline__ unsigned char* room() const { return shared + plan.shared_bytes; }

  const box_plan<Images, Operands>& plan;
  unsigned char* shared;
  box_position<Operands> position;
  array<int, Images> first; ///< The byte of its first item in each image.
  int chunk;
  bool starts_chunk;
  bool ends_chunk;
};

template <int Threads, class Box>
struct read_operand {
  template <class Leaf, int Operand>
  __device__ __forceinline__ Leaf
  operator()(const Leaf& leaf, std::integral_constant<int, Operand> /*number*/) const {
    box.first[Operand] = detail::read_image<Threads>(leaf, box.image(Operand));
    return leaf;
  }

  Box& box;
};

template <class Agent, class In, int Images, int Operands>
__global__ void __launch_bounds__(Agent::policy::threads, Agent::policy::blocks)
    box_kernel(grid_number grid, In in, Agent agent, box_plan<Images, Operands> plan) {
  using box_type = staged_box<Images, Operands>;
  backend::admit_dependents();
  const auto block = static_cast<unsigned>(grid.block());
  const auto chunk = static_cast<int>(plan.by_groups.short_quotient(block));
  const int group = static_cast<int>(block) - chunk * plan.groups;
  const int begin = chunk * plan.chunk_steps;
  const int end = lesser(plan.chunk_steps, plan.steps - begin) + begin;
  unsigned char* const shared = backend::uniform(backend::dynamic_shared_memory());
  box_position<Operands> done{};
  GAIT_DETAIL_NO_UNROLL
  for (int step = begin;; ++step) {
    box_type box{plan, shared, {}, {}, chunk, step == begin, step + 1 == end};
    if (step < end) {
      box.position = plan.grid.locate(static_cast<unsigned>(group * plan.steps + step));
      detail::map_operands(in, read_operand<Agent::policy::threads, box_type>{box});
    }
    if (step > begin) agent.write(box_type{plan, shared, done, {}, chunk, false, false});
    if (step == end) return;
    backend::await_word_copies();
    __syncthreads();
    agent(in, box);
    __syncthreads();
    done = box.position;
  }
}

/// The boxes of a job, and the launches over them.
template <class Policy, class In, int Images, int Operands>
class box_schedule {
public:
  /// An agent has `kept_bytes` of shared memory. The operands after the input's have the `others`.
  template <class... Accesses>
  box_schedule(const In& in, const job_plan<In, sizeof...(Accesses)>& job,
               backend::device_size device, int kept_bytes, line_limits lines, Accesses... others)
      : in_(in), device_(device), kept_bytes_(kept_bytes) {
    array<operand_access, Operands> accesses{};
    detail::map_operands(in, [&](const auto& leaf, int operand) {
      accesses[operand] = detail::access_to(leaf, job.follows[operand]);
      return leaf;
    });
    int next = input_operands<In>;
    ((accesses[next++] = others), ...);

    int item_bytes = 0;
    for (int i = 0; i < Images; ++i) {
      item_bytes += accesses[i].item_bytes;
      plan.images[i].follows_layout = job.follows[i];
    }
    const int bytes =
        Policy::image_bytes(device, kept_bytes, static_cast<double>(job.count) * item_bytes);
    box_items = detail::plan_boxes<Policy>(plan, job, accesses, bytes,
                                           Policy::within(lines, bytes, item_bytes));
  }

  /// Cuts the lines into chunks, if they make too few blocks.
  void cut_into_chunks(const job_axes& job) {
    const auto wanted =
        lesser<std::int64_t>(Policy::chunk_blocks * device_.multiprocessors / plan.groups,
                             Policy::most_partials(job.items()) / job.lines);
    plan.chunk_steps = ceil_div(plan.steps, greater(valid_items(wanted, plan.steps), 1));
    plan.chunks = ceil_div(plan.steps, plan.chunk_steps);
    plan.lines = plan.chunks > 1 ? job.lines : 0;
  }

  /// How many folds of chunks there are.
  std::int64_t partials() const { return plan.chunks * plan.lines; }

  template <class Agent>
  status_t launch(const Agent& agent, stream_t stream) const {
    const auto kernel = box_kernel<Agent, In, Images, Operands>;
    const int bytes = plan.shared_bytes + kept_bytes_;
    const many_blocks shape{std::int64_t{plan.groups} * plan.chunks, Policy::threads,
                            static_cast<std::size_t>(bytes)};
    if (const status_t error = backend::allow_shared_bytes(kernel, shape.shared_bytes))
      return error;
    return detail::launch_blocks(kernel, shape, stream, in_, agent, plan);
  }

  box_plan<Images, Operands> plan{};
  int box_items; ///< As `plan_boxes` gives them.

private:
  const In& in_;
  backend::device_size device_;
  int kept_bytes_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
