#pragma once

#include "detail/dispatch/fold_axes.hpp"
#include "detail/schedule/offset_segments.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class Count, class Op, class Init, class Scratch>
status_t rows_with(const In& in, const Out& out, const Count& rows, std::int64_t width,
                   const Op& op, const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLDS("gait::reduce_rows", In, Out, Op, Init);
  if constexpr (can_write_folds<In, Out, Op, Init>) {
    const std::optional<job_axes> job = detail::axes_of_rows(detail::most_of(rows), width);
    if (!job || !detail::can_run(in, job->items(), out, job->lines, scratch)) return invalid_value;
    return detail::dispatch_fold<In, Out, Op>(given_init, [&](auto init) {
      if constexpr (is_on_device<Count>) {
        if (job->items() == 0) return detail::fold_nothing(out, rows, init, scratch);
        const auto run = [&](const Scratch& its, const auto& items) {
          return detail::fold_rows(items, out, rows, width, op, init, its);
        };
        return detail::run_in_order(scratch, run, in);
      } else {
        return detail::fold_lines<true>(in, out, *job, op, init, scratch);
      }
    });
  } else {
    return invalid_value;
  }
}

template <class In, class Out, class Count, class Offsets, class Op, class Init, class Scratch>
status_t segments_with(const In& in, const Out& out, const Count& segments, const Offsets& offsets,
                       const Op& op, const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLDS("gait::reduce_segments", In, Out, Op, Init);
  GAIT_DETAIL_CHECK_OFFSETS("gait::reduce_segments", Offsets);
  if constexpr (can_write_folds<In, Out, Op, Init> && has_integers<Offsets>) {
    const std::int64_t most = detail::most_of(segments);
    if (!detail::can_write(out, most) || !detail::has_valid_sizes(in, 0) ||
        !detail::can_read_offsets(offsets, most))
      return invalid_value;
    return detail::dispatch_fold<In, Out, Op, reads<Offsets>>(given_init, [&](auto init) {
      backend::device_size device;
      if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
      const auto run = [&](const Scratch& its, const auto& items) {
        using policy = segmented_policy<remove_cvref_t<decltype(items)>, decltype(init), Op, true>;
        const offset_segments<policy, Offsets, Count> all(offsets, segments, device);
        return detail::run_segments(items, out, all, op, init, its);
      };
      return detail::run_in_order(scratch, run, in);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[r]` is the fold of `init` and the `width` items from `in[r * width]`, for each of `rows`
/// rows, asynchronously on `stream`. Each item is first converted to the type of `init`, or to a
/// wider number if the output has room for more. `op` is associative, and need not commute; every
/// run on one device gives the same bits. `out` is apart from `in`. A negative width or number of
/// rows is `invalid_value`.
///
///     gait::status_t error = gait::reduce_rows(scores, best, rows, 128, gait::maximum{}, -1.0F);
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_rows(In in, Out out, Count rows, std::int64_t width, Op op, T init,
                                   stream_t stream = {}) {
  return detail::rows_with(in, out, detail::count_of(rows), width, op, init,
                           detail::own_scratch{stream});
}

/// `reduce_rows` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_rows(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                   Count rows, std::int64_t width, Op op, T init,
                                   stream_t stream = {}) {
  return detail::rows_with(in, out, detail::count_of(rows), width, op, init,
                           detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `reduce_rows`, where `out[s]` has the items from `offsets[s]` to before `offsets[s + 1]`. So
/// there are `segments + 1` offsets, on the device. Where they do not increase, the result is
/// `init`.
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_segments(In in, Out out, Count segments, Offsets offsets, Op op,
                                       T init, stream_t stream = {}) {
  return detail::segments_with(in, out, detail::count_of(segments), offsets, op, init,
                               detail::own_scratch{stream});
}

/// `reduce_segments` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_segments(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                       Count segments, Offsets offsets, Op op, T init,
                                       stream_t stream = {}) {
  return detail::segments_with(in, out, detail::count_of(segments), offsets, op, init,
                               detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
