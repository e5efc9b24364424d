#pragma once

#include "../../../backend/dependent_launch.hpp"
#include "../../../detail/fold.hpp"
#include "../policy/box.hpp"

// Joins the folds of a line's parts in their order, so that no identity element is needed: those of
// its slices in a block, and those of its chunks in a kernel of their own.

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
  shared_storage<T, box_policy<T>::lines> carries;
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
  const shared_array<T> through =
      storage.scan(value, exists, slot, block_lines, ceil_div(all.chunks, all.slice_chunks), fold);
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

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
