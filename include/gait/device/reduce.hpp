#pragma once

#include "detail/agent/bitmaps.hpp"
#include "detail/agent/fold_lines.hpp"
#include "detail/agent/reduce.hpp"
#include "detail/dispatch/fold.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class Count, class Op, class T, class Scratch>
status_t reduce_flat(const In& in, const Out& out, const Count& count, const Op& op, const T& init,
                     const Scratch& scratch) {
  constexpr bool may_fall_back =
      source_t<In>::leaves().may_be_sparse && !source_t<In>::leaves().has_rows;
  return detail::with_tile_items<reduce_items<In>(), may_fall_back>(
      [&] { return detail::most_of(count) > 0 && detail::is_sparse(in); },
      [&](auto items) {
        using policy = reduce_policy<decltype(items)::value, In, T>;
        return detail::run_reduce<policy>(in, out, count, op, init, scratch);
      });
}

/// Bits are counted a cell at a time. A tensor is taken in the order of its memory: as a flat range
/// if it is one there, and otherwise in boxes. That takes a count that the host knows.
template <class In, class Out, class Count, class Op, class T, class Scratch>
status_t reduce_in_any_order(const In& in, const Out& out, const Count& count, const Op& op,
                             const T& init, const Scratch& scratch) {
  [[maybe_unused]] const auto in_order = [&](const Scratch& its, const auto& items) {
    return detail::reduce_flat(items, out, count, op, init, its);
  };
  if constexpr (is_bit_logic<In> && is_integer_sum<Op, T>) {
    const cell_grid<Count> grid{count, 0};
    const auto counts =
        gait::make_transform_iterator<int>(detail::cells_of(in, grid), count_set_bits{});
    return detail::reduce_flat(counts, out, grid.cells(), op, init, scratch);
  } else if constexpr (is_on_device<Count>) {
    return detail::run_in_order(scratch, in_order, in);
  } else if constexpr (has_tensors<source_t<In>> && fits_shared_memory<value_t<In>> &&
                       fits_shared_memory<T> && is_random_access<Out>) {
    const auto as_given = [&](const Scratch& its) { return in_order(its, in); };
    if (count == 0) return as_given(scratch);
    const job_axes job = job_axes().then(count, true);
    const auto plan = detail::plan_fold(in, job, false);
    const auto flat = [&](const Scratch& its) { return in_order(its, plan.flat_input(in)); };
    const auto in_boxes = [&](const Scratch& its) {
      return detail::fold_boxes(in, out, job, false, op, init, its);
    };
    const auto with_layouts = [&](const Scratch& its) {
      return detail::run_either(its, plan.follows_all && count >= box_policy<T>::fewest_items,
                                in_boxes, as_given);
    };
    return detail::run_either(scratch, plan.is_flat(plan.inputs), flat, with_layouts);
  } else {
    return in_order(scratch, in);
  }
}

template <class In, class Out, class Count, class Init, class Op, class Scratch>
status_t reduce_with(const In& in, const Out& out, const Count& count, const Op& op,
                     const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLD("gait::reduce", In, Op, Init);
  static_assert(is_iterator<Out>, "gait::reduce needs an iterator or a pointer as its output.");
  GAIT_DETAIL_CHECK_ASSIGNMENT("gait::reduce", Out, Init);
  if constexpr (is_foldable<In, Op, Init> && is_iterator<Out> && accepts<Out, Init>) {
    if (!detail::can_read(in, detail::most_of(count)) || !detail::can_write(out, 1))
      return invalid_value;
    return detail::dispatch_fold<In, Out, Op>(given_init, [&](auto init) {
      return detail::reduce_in_any_order(in, out, count, op, init, scratch);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Folds `init` and `count` items with `op` into `*out`, asynchronously on `stream`. Each item is
/// first converted to the type of `init`, or to a wider number if the output has room for more.
/// `op` must be associative and commutative; even if it is only nearly so, as on floats, every run
/// on one device gives the same bits. Scratch memory is allocated in stream order. A negative count
/// is `invalid_value`.
///
///     gait::status_t error = gait::reduce(floats, device_sum, count, gait::plus{}, 0.0);
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce(In in, Out out, Count count, Op op, T init, stream_t stream = {}) {
  return detail::reduce_with(in, out, detail::count_of(count), op, init,
                             detail::own_scratch{stream});
}

/// `reduce` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                              Count count, Op op, T init, stream_t stream = {}) {
  return detail::reduce_with(in, out, detail::count_of(count), op, init,
                             detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
