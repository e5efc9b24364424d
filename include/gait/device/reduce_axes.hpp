#pragma once

#include "detail/dispatch/fold_axes.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class Op, class Init, class Scratch>
status_t reduce_axes_with(const In& in, const Out& out, const std::optional<job_axes>& job,
                          const Op& op, const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLDS("gait::reduce_axes", In, Out, Op, Init);
  if constexpr (can_write_folds<In, Out, Op, Init>) {
    if (!job || !detail::can_run(in, job->items(), out, job->lines, scratch)) return invalid_value;
    return detail::dispatch_fold<In, Out, Op>(given_init, [&](auto init) {
      return detail::fold_lines<false>(in, out, *job, op, init, scratch);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Folds a tensor over some of its `axes`, as NumPy's `sum` does, asynchronously on `stream`. The
/// items of `in` count as a dense tensor of these `extents`, and `out` as one of the other axes.
/// Each list is in braces or in a container, and has up to 12 integers. `op` and `init` are as for
/// `reduce_rows`. A negative extent, or an axis that is out of range or named twice, is
/// `invalid_value`.
///
///     auto error = gait::reduce_axes(images, sums, {n, c, h, w}, {0, 2, 3}, gait::plus{}, 0.0F);
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce_axes(In in, Out out, const detail::integer_list& extents,
                                   const detail::integer_list& axes, Op op, T init,
                                   stream_t stream = {}) {
  return detail::reduce_axes_with(in, out, detail::axes_of(extents, axes), op, init,
                                  detail::own_scratch{stream});
}

/// `reduce_axes` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce_axes(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                   const detail::integer_list& extents,
                                   const detail::integer_list& axes, Op op, T init,
                                   stream_t stream = {}) {
  return detail::reduce_axes_with(in, out, detail::axes_of(extents, axes), op, init,
                                  detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
