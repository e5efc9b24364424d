#pragma once

#include "../agent/copy.hpp"
#include "../agent/fold_lines.hpp"
#include "../schedule/map.hpp"
#include "../schedule/row_segments.hpp"
#include "axes.hpp"
#include "fold.hpp"

// Chooses the schedule of a fold for each line of a tensor.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether a fold's order decides no more than how it is rounded.
template <class Op, class T>
inline constexpr bool commutes = is_number<T> && ignores_signs<Op>;

template <class Out, class Count, class T, class Scratch>
status_t fold_nothing(const Out& out, const Count& lines, const T& init, const Scratch& scratch) {
  return detail::lend_nothing(scratch, [&] {
    return detail::map(gait::make_constant_iterator(init), out, lines, copy_agent{},
                       scratch.stream);
  });
}

template <class In, class Out, class Count, class Op, class T, class Scratch>
status_t fold_rows(const In& in, const Out& out, const Count& rows, std::int64_t width,
                   const Op& op, const T& init, const Scratch& scratch) {
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
  const row_segments<segmented_policy<In, T, Op, false>, Count> all(rows, width, device);
  return detail::run_segments(in, out, all, op, init, scratch);
}

/// Rows that lie one after another in memory go to the segmented schedule, and any other lines to
/// boxes. If the caller `HasRows`, only a tensor can need those, and only one that the plan
/// follows.
template <bool HasRows, class In, class Out, class Op, class T, class Scratch>
status_t fold_lines(const In& in, const Out& out, const job_axes& job, const Op& op, const T& init,
                    const Scratch& scratch) {
  if (job.items() == 0) return detail::fold_nothing(out, job.lines, init, scratch);
  if constexpr (HasRows && !(has_tensors<source_t<In>> && fits_shared_memory<value_t<In>>)) {
    return detail::fold_rows(in, out, job.lines, job.line_items, op, init, scratch);
  } else {
    constexpr bool keeps_order = !commutes<Op, T>;
    const auto plan = detail::plan_fold(in, job, keeps_order);
    const auto in_boxes = [&](const Scratch& its) {
      return detail::fold_boxes(in, out, job, keeps_order, op, init, its);
    };
    const auto with_layouts = [&](const Scratch& its) {
      if constexpr (HasRows) {
        return detail::run_either(its, plan.follows_all, in_boxes, [&](const Scratch& for_rows) {
          return detail::fold_rows(in, out, job.lines, job.line_items, op, init, for_rows);
        });
      } else {
        return in_boxes(its);
      }
    };
    return detail::run_either(
        scratch, plan.has_flat_rows(plan.inputs),
        [&](const Scratch& its) {
          return detail::fold_rows(plan.flat_input(in), out, job.lines, job.line_items, op, init,
                                   its);
        },
        with_layouts);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
