#pragma once

#include "fold_lines.hpp"

// Scans along the lines of a box. Where a line has several slices,
// they are folded first. Where it has several chunks, so are those, in a pass of their own.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class Out, class Op, class T>
struct scan_lines_agent {
  using policy = box_policy<T>;
  using image = output_image<Out, T>;

  template <class In, int Images, int Operands>
  __device__ __forceinline__ void operator()(const In& in, staged_box<Images, Operands>& box) {
    auto& storage = *reinterpret_cast<line_storage<T>*>(box.room());
    const auto& plan = box.plan.slices;
    const image results(out, box.image(Images - 1));
    box.first[Images - 1] = results.first;
    GAIT_DETAIL_NO_UNROLL
    for (int first = 0; first < box.slice_count(); first += policy::threads) {
      const slice<Images> own = box.slice_of(first + static_cast<int>(threadIdx.x));
      T running = init;
      if (own.exists && !box.starts_chunk) {
        running = (*storage.carries)[own.line];
      } else if (own.exists && box.plan.chunks > 1) {
        running = before_chunk[box.chunk * box.plan.lines + own.line_in_job];
      }
      if (plan.slices > 1) {
        const int slot = own.earlier * plan.lines.count + own.line;
        const bool is_followed = own.exists && !own.ends_line;
        T value = init;
        if (is_followed) value = detail::fold_slice<policy::items>(in, plan, own, fold);
        const auto through =
            storage.scan(value, is_followed, slot, plan.lines.count, plan.slices - 1, fold);
        if (own.exists && own.earlier > 0) running = fold(running, through[slot - plan.lines.count]);
      }
      if (!own.exists) continue;
      scan_slice(in, plan, own, running);
      if (own.ends_line && !box.ends_chunk) (*storage.carries).put(own.line, running);
    }
    __syncthreads();
    results.template write<policy::threads>();
  }

  Out out;
  folder<T, Op> fold;
  T init;
  const T* before_chunk;

private:
  template <class In, int Images>
  __device__ __forceinline__ void scan_slice(const In& in, const slice_plan<Images>& plan,
                                             const slice<Images>& own, T& running) {
    GAIT_DETAIL_NO_UNROLL
    for (int run = own.first_run; run < own.end_run; ++run) {
      image_cursor<Images> at = own.run(plan, run);
      at.template in_batches<policy::items>(own.items, [&](auto size) {
        at.template write<typename image::held>(fold.template scan<Inclusive::value, T>(
            running, at.template read<decltype(size)::value>(in)));
      });
    }
  }
};

/// The plan's last two operands are the output, and the numbers of the lines.
template <class Inclusive, class In, class Out, class Op, class T, class Scratch>
status_t scan_boxes(const In& in, const Out& out, const job_axes& job, const job_plan<In, 2>& plan,
                    const Op& op, const T& init, const Scratch& scratch) {
  using policy = box_policy<T>;
  using agent = scan_lines_agent<Inclusive, Out, Op, T>;
  constexpr int inputs = input_operands<In>;
  const std::int64_t most = detail::most_partials<T>(plan.count);
  if (scratch.only_asks()) return scratch.template lend<T>(most, [](T*) { return success; });
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;

  const int item_bytes = greater(source_t<In>::leaves().widest_item, 1);
  const int fewest_lines = lesser(items_within(policy::least_row_bytes(), item_bytes), policy::slices);
  const bool has_rows = job.rank > 0 && job.axes[0].is_folded;
  const bool has_chunks = job.lines < (has_rows ? 1 : fewest_lines) * device.multiprocessors * TUNE("LEAST", 100) / 100;
  const int most_lines =
      has_chunks ? policy::slices
                 : greater(valid_items(job.lines / (policy::scan_blocks() * device.multiprocessors),
                                       policy::slices),
                           fewest_lines);
  box_schedule<policy, In, inputs + 1, inputs + 2> boxes(
      in, plan, device, bytes_of<line_storage<T>>, most_lines,
      agent::image::access(plan.follows[inputs]), operand_access{operand_access::none, bytes_of<T>});
  if (!boxes.fits) return invalid_value;
  if (has_chunks) detail::cut_into_chunks<T>(boxes, job, device);
  const std::int64_t needed = boxes.plan.chunks > 1 ? boxes.plan.chunks * job.lines : 0;
  return scratch.template lend<T>(scratch.is_given ? most : needed, [&](T* partials) {
    if (needed > 0) {
      if (const status_t error = detail::launch_line_folds<true>(
              boxes, gait::make_discard_iterator(), op, init, partials, scratch.stream))
        return error;
    }
    return boxes.launch(agent{out, {op}, init, partials}, scratch.stream);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
