#pragma once

#include "fold_lines.hpp"

// Scans along the lines of a box. Where a line has several slices, they are folded first. Where it
// has several chunks, so are those, in a pass of their own.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class Out, class Op, class T>
struct scan_lines_agent {
  using policy = box_policy<T>;
  using image = output_image<Out, T>;

  template <class In, int Images, int Operands>
  __device__ __forceinline__ void operator()(const In& in, staged_box<Images, Operands>& box) {
    box.first[Images - 1] = image(out, box.image(Images - 1)).first();
    GAIT_DETAIL_NO_UNROLL
    for (int first = 0; first < box.slice_count(); first += policy::threads) {
      const slice<Images> own = box.slice_of(first + static_cast<int>(threadIdx.x));
      if (!box.plan.slices.goes_across) {
        scan_along(in, box, own);
      } else if (own.exists) {
        scan_across(in, own);
      }
    }
  }

  template <int Images, int Operands>
  __device__ __forceinline__ void write(const staged_box<Images, Operands>& box) const {
    image(out, box.image(Images - 1)).template write<policy::threads>();
  }

  Out out;
  folder<T, Op> fold;
  T init;
  const T* before_chunk;

private:
  template <class In, class Box, int Images>
  __device__ __forceinline__ void scan_along(const In& in, const Box& box,
                                             const slice<Images>& own) {
    auto& storage = *reinterpret_cast<line_storage<T>*>(box.room());
    const slice_plan<Images>& plan = box.plan.slices;
    T running = init;
    if (own.exists && !box.starts_chunk) {
      running = (*storage.carries)[own.line];
      keep_loads_above(); // Or AMD gets a flat access.
    } else if (own.exists && box.plan.chunks > 1) {
      running = before_chunk[box.chunk * box.plan.lines + own.start.line];
    }
    if (plan.slices > 1) {
      const int slot = own.earlier * plan.lines.count + own.line;
      const bool is_followed = own.exists && !own.ends_line;
      T value = init;
      if (is_followed) value = detail::fold_slice<policy::items>(in, own, fold);
      const auto through =
          storage.scan(value, is_followed, slot, plan.lines.count, plan.slices - 1, fold);
      if (own.exists && own.earlier > 0) running = fold(running, through[slot - plan.lines.count]);
    }
    if (!own.exists) return;
    GAIT_DETAIL_NO_UNROLL
    for (int run = own.first_run; run < own.end_run; ++run) {
      image_cursor<Images> at = own.start.in_run(run);
      at.template take_along<policy::items, In, typename image::held>(own.items, [&](auto items) {
        at.template write<typename image::held>(
            fold.template scan<Inclusive::value, T>(running, at.read(in, items)), items);
      });
    }
    if (own.ends_line && !box.ends_chunk) (*storage.carries).put(own.line, running);
  }

  /// Several whole lines at a time.
  template <class In, int Images>
  __device__ __forceinline__ void scan_across(const In& in, const slice<Images>& own) {
    image_cursor<Images> at = own.start;
    at.template take_all<policy::items>(own.items, [&](auto lines) {
      constexpr int N = decltype(lines)::size;
      auto values = detail::make_array<T, N>([&](int) { return init; });
      GAIT_DETAIL_NO_UNROLL
      for (int run = 0; run < own.end_run; ++run) {
        const image_cursor<Images> here = at.in_run(run);
        const auto items = here.read(in, lines);
        if (!Inclusive::value) here.template write<typename image::held>(values, lines);
        fold.add_each(values, items);
        if (Inclusive::value) here.template write<typename image::held>(values, lines);
      }
    });
  }
};

template <class Inclusive, class In, class Out, class Op, class T, class Scratch>
status_t scan_boxes(const In& in, const Out& out, const job_axes& job, const Op& op, const T& init,
                    const Scratch& scratch) {
  using policy = box_policy<T>;
  using agent = scan_lines_agent<Inclusive, Out, Op, T>;
  constexpr int inputs = input_operands<In>;
  return detail::unless_asked<T>(scratch, job.items(), [&](backend::device_size device) {
    const auto plan = detail::plan_scan(in, out, job, follow::all_shapes);
    const std::int64_t side_by_side =
        job.rank == 0 || job.axes[0].is_folded ? 1 : job.axes[0].extent;
    const int fewest =
        policy::fewest_lines(side_by_side, greater(source_t<In>::leaves().widest_item, 1));
    box_schedule<policy, In, inputs + 1, inputs + 2> boxes(
        in, plan, device, bytes_of<line_storage<T>>,
        policy::lines_to_scan(job.lines, fewest, device),
        agent::image::access(plan.follows[inputs]),
        operand_access{operand_access::none, bytes_of<T>});
    if (boxes.box_items == 0) return invalid_value;
    if (policy::scans_in_chunks(job.lines, fewest, device)) boxes.cut_into_chunks(job);
    return scratch.template lend<T>(boxes.partials(), [&](T* partials) {
      if (boxes.partials() > 0) {
        if (const status_t error = detail::launch_line_folds<true>(
                boxes, gait::make_discard_iterator(), op, init, partials, scratch.stream))
          return error;
      }
      return boxes.launch(agent{out, {op}, init, partials}, scratch.stream);
    });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
