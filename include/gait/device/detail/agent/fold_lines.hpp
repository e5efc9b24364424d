#pragma once

#include "../schedule/box.hpp"
#include "../schedule/line_parts.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The fold of a slice that is a stretch of one line. `fold_of(at, batch)` gives that of a batch,
/// and `take(at, count, visit)` goes through the batches of a piece.
template <int Images, class T, class Op, class FoldOf, class Take>
__device__ __forceinline__ T fold_runs(const slice<Images>& own, folder<T, Op>& fold,
                                       FoldOf fold_of, Take take) {
  image_cursor<Images> at = own.start.in_run(own.first_run);
  T value = fold_of(at, batch<1>{});
  at.template take<batch<1>>([](batch<1>) {});
  int count = own.items - 1;
  GAIT_DETAIL_NO_UNROLL
  for (int run = own.first_run;;) {
    take(at, count, [&](auto items) { value = fold(value, fold_of(at, items)); });
    if (++run == own.end_run) return value;
    at = own.start.in_run(run);
    count = own.items;
  }
}

template <int N, class In, int Images, class T, class Op>
__device__ __forceinline__ T fold_slice(const In& in, const slice<Images>& own,
                                        folder<T, Op>& fold) {
  return detail::fold_runs(
      own, fold, [&](const auto& at, auto items) { return fold.of(at.read(in, items)); },
      [](auto& at, int count, auto visit) { at.template take_along<N, In>(count, visit); });
}

/// The same, where each item of a run stands for all those on the plan's fused axis.
template <int N, class In, int Images, class T, class Op>
__device__ __forceinline__ T fold_fused_slice(const In& in, const slice<Images>& own,
                                              folder<T, Op>& fold) {
  const auto fold_of = [&](image_cursor<Images> at, auto items) {
    const auto first = at.read(in, items);
    auto values = detail::make_array<T, decltype(items)::size>(
        [&](int i) { return static_cast<T>(first[i]); });
    GAIT_DETAIL_NO_UNROLL
    for (int k = 1; k < at.plan->fused_items; ++k) {
      at.advance(at.plan->fused_stride);
      fold.add_each(values, at.read(in, items));
    }
    return fold.of(values);
  };
  return detail::fold_runs(own, fold, fold_of, [](auto& at, int count, auto visit) {
    at.template take_all<N>(count, visit);
  });
}

/// Writes each line's fold to `out`; or, if there are several chunks, theirs to `partials`.
template <class Out, class Op, class T>
struct fold_lines_agent {
  using policy = box_policy<T>;

  template <class In, class Box>
  __device__ __forceinline__ void operator()(const In& in, const Box& box) {
    GAIT_DETAIL_NO_UNROLL
    for (int first = 0; first < box.slice_count(); first += policy::threads) {
      const auto own = box.slice_of(first + static_cast<int>(threadIdx.x));
      if (!box.plan.slices.goes_across) {
        fold_along(in, box, own);
      } else if (own.exists) {
        fold_across(in, own);
      }
    }
  }

  template <class Box>
  __device__ __forceinline__ static void write(const Box& /*box*/) {}

  Out out;
  folder<T, Op> fold;
  T init;
  T* partials;

private:
  template <class In, class Box, int Images>
  __device__ __forceinline__ void fold_along(const In& in, const Box& box,
                                             const slice<Images>& own) {
    auto& storage = *reinterpret_cast<line_storage<T>*>(box.room());
    const slice_plan<Images>& plan = box.plan.slices;
    T value = init;
    if (own.exists && Images == input_operands<In> && plan.fused_items > 1) {
      value = detail::fold_fused_slice<ceil_div(policy::items, 2)>(in, own, fold);
    } else if (own.exists) {
      value = detail::fold_slice<policy::items>(in, own, fold);
    }
    if (plan.slices > 1) {
      storage.scan(value, own.exists, own.earlier * plan.lines.count + own.line, plan.lines.count,
                   plan.slices, fold);
    }
    if (!own.exists || !own.ends_line) return;
    if (!box.starts_chunk) value = fold((*storage.carries)[own.line], value);
    if (!box.ends_chunk) {
      (*storage.carries).put(own.line, value);
      keep_loads_above(); // Or AMD gets a flat access.
    } else if (box.plan.chunks > 1) {
      detail::construct_at(partials + box.chunk * box.plan.lines + own.start.line, value);
    } else {
      detail::assign(*detail::advanced(out, own.start.line), fold(init, value));
    }
  }

  /// Several whole lines at a time.
  template <class In, int Images>
  __device__ __forceinline__ void fold_across(const In& in, const slice<Images>& own) {
    image_cursor<Images> at = own.start;
    at.template take_all<policy::items>(own.items, [&](auto lines) {
      constexpr int N = decltype(lines)::size;
      auto values = detail::make_array<T, N>([&](int) { return init; });
      GAIT_DETAIL_NO_UNROLL
      for (int run = 0; run < own.end_run; ++run)
        fold.add_each(values, at.in_run(run).read(in, lines));
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i)
        detail::assign(*detail::advanced(out, at.line + i * at.plan->line_stride), values[i]);
    });
  }
};

/// Folds the lines of a schedule's boxes, and joins any chunks.
template <bool Scans, class Schedule, class Out, class Op, class T>
status_t launch_line_folds(const Schedule& boxes, const Out& out, const Op& op, const T& init,
                           T* partials, stream_t stream) {
  const status_t status =
      boxes.launch(fold_lines_agent<Out, Op, T>{out, {op}, init, partials}, stream);
  if (status != success || boxes.plan.chunks == 1) return status;
  const chunk_folds<T> all(partials, boxes.plan.lines, boxes.plan.chunks);
  return backend::launch_dependent(join_chunks_kernel<Scans, Out, Op, T>,
                                   {all.blocks(), chunk_folds<T>::threads}, stream, all, out,
                                   folder<T, Op>{op}, init);
}

/// Calls `run(device)`, unless it is only asked how much scratch memory so many items may need.
template <class T, class Scratch, class Run>
status_t unless_asked(const Scratch& scratch, std::int64_t count, Run run) {
  if (scratch.only_asks())
    return scratch.template lend<T>(box_policy<T>::most_partials(count),
                                    [](T*) { return success; });
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
  return run(device);
}

template <class In, class Out, class Op, class T, class Scratch>
status_t fold_boxes(const In& in, const Out& out, const job_axes& job, bool keeps_order,
                    const Op& op, const T& init, const Scratch& scratch) {
  using policy = box_policy<T>;
  return detail::unless_asked<T>(scratch, job.items(), [&](backend::device_size device) {
    box_schedule<policy, In, input_operands<In>, input_operands<In> + 1> boxes(
        in, detail::plan_fold(in, job, keeps_order, follow::all_shapes), device,
        bytes_of<line_storage<T>>, {policy::slices, policy::slices},
        operand_access{operand_access::none, bytes_of<T>});
    if (boxes.box_items == 0) return invalid_value;
    boxes.cut_into_chunks(job);
    return scratch.template lend<T>(boxes.partials(), [&](T* partials) {
      return detail::launch_line_folds<false>(boxes, out, op, init, partials, scratch.stream);
    });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
