#pragma once

#include "detail/agent/scan.hpp"
#include "detail/agent/scan_lines.hpp"
#include "detail/dispatch/axes.hpp"
#include "detail/dispatch/scan_segments.hpp"
#include "detail/schedule/ordered.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Long rows go to the ordered schedule, in which many blocks share one. Any other lines go
/// to boxes.
template <class Inclusive, class In, class Out, class Op, class T, class Scratch>
status_t scan_lines(const In& in, const Out& out, const job_axes& job, const Op& op, const T& init,
                    const Scratch& scratch) {
  if (job.items() == 0) return detail::lend_nothing(scratch, [] { return success; });
  const auto plan = detail::plan_scan(in, out, job);
  const bool has_long_rows = job.line_items >= box_policy<T>::ordered_row_bytes /
                                                   greater(source_t<In>::leaves().traffic, 1) &&
                             job.lines <= grid_number::max_blocks &&
                             plan.has_flat_rows(plan.inputs + 1);
  return detail::run_either(
      scratch, has_long_rows,
      [&](const Scratch& its) {
        using agent = scan_agent<Inclusive, decltype(plan.flat_input(in)),
                                 decltype(plan.flat_output(out)), Op, T>;
        const std::int64_t rows = its.only_asks() ? 1 : job.lines;
        return detail::run_ordered(
            agent{{}, plan.flat_input(in), plan.flat_output(out), {op}, init}, job.items() / rows,
            its, static_cast<int>(rows));
      },
      [&](const Scratch& its) {
        return detail::scan_boxes<Inclusive>(in, out, job, op, init, its);
      });
}

/// Only the host can plan boxes. So if the `job` is the most that some `rows` on the device make,
/// those are scanned as segments.
template <class Inclusive, class In, class Out, class Op, class Init, class Scratch,
          class Count = std::int64_t>
status_t scan_lines_with(const In& in, const Out& out, const std::optional<job_axes>& job,
                         const Op& op, const Init& given_init, const Scratch& scratch,
                         [[maybe_unused]] const Count& rows = 0) {
  GAIT_DETAIL_CHECK_FOLDS("gait's scan", In, Out, Op, Init);
  if constexpr (can_write_folds<In, Out, Op, Init>) {
    if (!job || !detail::can_run(in, job->items(), out, job->items(), scratch))
      return invalid_value;
    return detail::dispatch_fold<In, Out, Op>(given_init, [&](auto init) {
      if constexpr (is_on_device<Count>) {
        const auto offsets = gait::make_strided_iterator(
            gait::make_counting_iterator(std::int64_t{0}), job->line_items);
        return detail::scan_segments<Inclusive>(in, out, rows, offsets, op, init, scratch);
      } else {
        return detail::scan_lines<Inclusive>(in, out, *job, op, init, scratch);
      }
    });
  } else {
    return invalid_value;
  }
}

template <class Inclusive, class In, class Out, class Count, class Op, class Init, class Scratch>
status_t scan_rows_with(const In& in, const Out& out, const Count& rows, std::int64_t width,
                        const Op& op, const Init& init, const Scratch& scratch) {
  return detail::scan_lines_with<Inclusive>(
      in, out, detail::axes_of_rows(detail::most_of(rows), width), op, init, scratch, rows);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `inclusive_scan`, which starts afresh from `init` in each of `rows` rows of `width` items. A
/// negative width or number of rows is `invalid_value`.
///
///     auto error = gait::inclusive_scan_rows(odds, totals, rows, 128, gait::plus{}, 0.0F);
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_rows(In in, Out out, Count rows, std::int64_t width, Op op,
                                           T init, stream_t stream = {}) {
  return detail::scan_rows_with<std::true_type>(in, out, detail::count_of(rows), width, op, init,
                                                detail::own_scratch{stream});
}

/// `inclusive_scan_rows` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_rows(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, Count rows, std::int64_t width, Op op, T init,
                                           stream_t stream = {}) {
  return detail::scan_rows_with<std::true_type>(
      in, out, detail::count_of(rows), width, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan_rows`, but each result leaves out its own item.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_rows(In in, Out out, Count rows, std::int64_t width, Op op,
                                           T init, stream_t stream = {}) {
  return detail::scan_rows_with<std::false_type>(in, out, detail::count_of(rows), width, op, init,
                                                 detail::own_scratch{stream});
}

/// `exclusive_scan_rows` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_rows(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, Count rows, std::int64_t width, Op op, T init,
                                           stream_t stream = {}) {
  return detail::scan_rows_with<std::false_type>(
      in, out, detail::count_of(rows), width, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan` along one `axis` of a tensor, as NumPy's `cumsum`. The items of `in` and `out`
/// count as dense tensors of these `extents`: up to 12 integers, in braces or in a container. A
/// negative extent, or an axis that is out of range, is `invalid_value`.
///
///     auto error = gait::inclusive_scan_axis(images, sums, {n, h, w}, 1, gait::plus{}, 0);
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t inclusive_scan_axis(In in, Out out, const detail::integer_list& extents,
                                           std::int64_t axis, Op op, T init, stream_t stream = {}) {
  return detail::scan_lines_with<std::true_type>(in, out, detail::axes_of(extents, {axis}), op,
                                                 init, detail::own_scratch{stream});
}

/// `inclusive_scan_axis` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t inclusive_scan_axis(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, const detail::integer_list& extents,
                                           std::int64_t axis, Op op, T init, stream_t stream = {}) {
  return detail::scan_lines_with<std::true_type>(
      in, out, detail::axes_of(extents, {axis}), op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan_axis`, but each result leaves out its own item.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t exclusive_scan_axis(In in, Out out, const detail::integer_list& extents,
                                           std::int64_t axis, Op op, T init, stream_t stream = {}) {
  return detail::scan_lines_with<std::false_type>(in, out, detail::axes_of(extents, {axis}), op,
                                                  init, detail::own_scratch{stream});
}

/// `exclusive_scan_axis` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t exclusive_scan_axis(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, const detail::integer_list& extents,
                                           std::int64_t axis, Op op, T init, stream_t stream = {}) {
  return detail::scan_lines_with<std::false_type>(
      in, out, detail::axes_of(extents, {axis}), op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
