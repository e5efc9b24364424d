#pragma once

#include "../../../detail/fold.hpp"
#include "../schedule/box.hpp"

// Folds along the lines of a box. Each thread folds its slice, and the slices of a line are then
// joined in their order, so no identity element is needed.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The shared memory in which slices are joined, and lines wait for their next box.
template <class T>
struct line_storage {
  static constexpr int slots = box_policy<T>::slices;

  /// Makes each `value` the fold of its line up to there, and gives where all of those are. Slice
  /// `s` of line `l` has slot `s * lines + l`. Every thread of the block calls it.
  template <class Fold>
  __device__ __forceinline__ shared_array<T> scan(T& value, bool exists, int slot, int lines,
                                                  int slices, Fold& fold) {
    int half = 0;
    GAIT_DETAIL_NO_UNROLL
    for (int distance = lines;; distance *= 2, half = slots - half) {
      const shared_array<T> values((*halves).items + half);
      if (exists) values.put(slot, value);
      __syncthreads();
      if (distance >= lines * slices) return values;
      if (exists && slot >= distance) value = fold(values[slot - distance], value);
    }
  }

  shared_storage<T, 2 * slots> halves;
  shared_storage<T, slots> carries;
};

template <int N, class In, int Images, class T, class Op>
__device__ __forceinline__ T fold_slice(const In& in, const slice_plan<Images>& plan,
                                        const slice<Images>& own, folder<T, Op>& fold) {
  image_cursor<Images> at = own.run(plan, own.first_run);
  T value = fold.of(at.template read<1>(in));
  at.advance(1);
  int count = own.items - 1;
  GAIT_DETAIL_NO_UNROLL
  for (int run = own.first_run;;) {
    at.template in_batches<N>(count, [&](auto size) {
      value = fold(value, fold.of(at.template read<decltype(size)::value>(in)));
    });
    if (++run == own.end_run) return value;
    at = own.run(plan, run);
    count = own.items;
  }
}

/// Writes each line's fold to `out`; or, if there are several chunks, theirs to `partials`.
template <class Out, class Op, class T>
struct fold_lines_agent {
  using policy = box_policy<T>;

  template <class In, class Box>
  __device__ __forceinline__ void operator()(const In& in, const Box& box) {
    auto& storage = *reinterpret_cast<line_storage<T>*>(box.room());
    const auto& plan = box.plan.slices;
    GAIT_DETAIL_NO_UNROLL
    for (int first = 0; first < box.slice_count(); first += policy::threads) {
      const auto own = box.slice_of(first + static_cast<int>(threadIdx.x));
      T value = init;
      if (own.exists) value = detail::fold_slice<policy::items>(in, plan, own, fold);
      if (plan.slices > 1) {
        storage.scan(value, own.exists, own.earlier * plan.lines.count + own.line, plan.lines.count,
                     plan.slices, fold);
      }
      if (!own.exists || !own.ends_line) continue;
      if (!box.starts_chunk) value = fold((*storage.carries)[own.line], value);
      if (!box.ends_chunk) {
        (*storage.carries).put(own.line, value);
      } else if (box.plan.chunks > 1) {
        detail::construct_at(partials + box.chunk * box.plan.lines + own.line_in_job, value);
      } else {
        detail::assign(*detail::advanced(out, own.line_in_job), fold(init, value));
      }
    }
    if (!box.ends_chunk) __syncthreads();
  }

  Out out;
  folder<T, Op> fold;
  T init;
  T* partials;
};

/// The folds of the chunks of all lines. A block takes `2^lines_log` lines, and a thread a slice.
template <class T>
struct chunk_folds {
  static constexpr int threads = box_policy<T>::slices;

  chunk_folds(T* memory, std::int64_t all_lines, int all_chunks)
      : partials(memory), lines(static_cast<int>(all_lines)), chunks(all_chunks) {
    while (2 << lines_log <= threads && chunks <= 8 * (threads >> (lines_log + 1))) ++lines_log;
    slice_chunks = ceil_div(chunks, threads >> lines_log);
  }

  unsigned blocks() const { return static_cast<unsigned>(ceil_div(lines, 1 << lines_log)); }

  T* partials;
  int lines;
  int chunks;
  int lines_log = 0;
  int slice_chunks;
};

/// Writes the fold of each line to `out`. If it `Scans`, it instead replaces each chunk's fold by
/// that of all before it.
template <bool Scans, class Out, class Op, class T>
__global__ void __launch_bounds__(block_threads)
    join_chunks_kernel(chunk_folds<T> all, Out out, folder<T, Op> fold, T init) {
  __shared__ line_storage<T> storage;
  backend::await_earlier_kernel();
  const auto slot = static_cast<int>(threadIdx.x);
  const int block_lines = 1 << all.lines_log;
  const int line = static_cast<int>(blockIdx.x) * block_lines + (slot & (block_lines - 1));
  const int begin = (slot >> all.lines_log) * all.slice_chunks;
  const int end = lesser(begin + all.slice_chunks, all.chunks);
  const bool exists = line < all.lines && begin < end;
  const auto of_chunk = [&](int chunk) { return all.partials + (chunk * all.lines + line); };

  T value = init;
  if (exists) {
    value = *of_chunk(begin);
    for (int chunk = begin + 1; chunk < end; ++chunk) value = fold(value, *of_chunk(chunk));
  }
  const shared_array<T> through = storage.scan(value, exists, slot, block_lines,
                                               ceil_div(all.chunks, all.slice_chunks), fold);
  if (!exists) return;
  if constexpr (Scans) {
    T before = begin > 0 ? fold(init, through[slot - block_lines]) : init;
    for (int chunk = begin; chunk < end; ++chunk) {
      const T after = fold(before, *of_chunk(chunk));
      detail::construct_at(of_chunk(chunk), before);
      before = after;
    }
  } else if (end == all.chunks) {
    detail::assign(*detail::advanced(out, line), fold(init, value));
  }
}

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

/// The most values that the chunks of a job of so many items have.
template <class T>
std::int64_t most_partials(std::int64_t items) {
  return lesser(items / box_policy<T>::least_chunk_items,
                box_policy<T>::most_scratch_bytes / bytes_of<T>);
}

template <class T, class Schedule>
void cut_into_chunks(Schedule& boxes, const job_axes& job, backend::device_size device) {
  const int wanted = box_policy<T>::fold_blocks() * device.multiprocessors / boxes.plan.groups;
  boxes.plan.lines = job.lines;
  boxes.cut(lesser<std::int64_t>(wanted, most_partials<T>(job.lines * job.line_items) / job.lines));
}

/// The plan's last operand numbers the lines.
template <class In, class Out, class Op, class T, class Scratch>
status_t fold_boxes(const In& in, const Out& out, const job_axes& job, const job_plan<In, 1>& plan,
                    const Op& op, const T& init, const Scratch& scratch) {
  using policy = box_policy<T>;
  const std::int64_t most = detail::most_partials<T>(plan.count);
  if (scratch.only_asks()) return scratch.template lend<T>(most, [](T*) { return success; });
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, scratch.stream)) return error;
  box_schedule<policy, In, input_operands<In>, input_operands<In> + 1> boxes(
      in, plan, device, bytes_of<line_storage<T>>, policy::slices,
      operand_access{operand_access::none, bytes_of<T>});
  if (!boxes.fits) return invalid_value;
  detail::cut_into_chunks<T>(boxes, job, device);
  const std::int64_t needed = boxes.plan.chunks > 1 ? boxes.plan.chunks * job.lines : 0;
  return scratch.template lend<T>(scratch.is_given ? most : needed, [&](T* partials) {
    return detail::launch_line_folds<false>(boxes, out, op, init, partials, scratch.stream);
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
