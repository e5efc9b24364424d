#pragma once

#include "image.hpp"

// A thread's way through its slice of a box.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Evenly spaced items of an image, as a leaf that is only read.
template <class T>
struct image_node {
  template <class Step>
  GAIT_HOST_DEVICE image_node slice(std::int64_t n, Step by) const {
    return {first + n * stride, stride * static_cast<int>(by.value())};
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE ready<T, N> fetch(bool /*inner*/) const {
    return {detail::make_array<T, N>(
        [&](int i) -> T { return *reinterpret_cast<const T*>(first + i * stride); })};
  }

  const unsigned char* first;
  int stride;
};

/// A place in each image, which moves along a run.
template <int Images>
struct image_cursor {
  /// The input's next `N` items, which its functors make from those of its leaves.
  template <int N, class In>
  __device__ __forceinline__ array<value_t<In>, N> read(const In& in) const {
    return detail::map_operands(in, *this).template fetch<N>(false)();
  }

  /// To the last image.
  template <class Held, class T, int N>
  __device__ __forceinline__ void write(const array<T, N>& items) const {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      shared_array<Held>(shared + (byte[Images - 1] + i * stride[Images - 1]))
          .put(0, static_cast<Held>(items[i]));
    }
  }

  __device__ __forceinline__ void advance(int items) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) byte[i] += items * stride[i];
  }

  /// Calls `visit(size)` for batches that have `count` items in all, and moves on after each. A size
  /// is a constant, of at most `N`.
  template <int N, class Visit>
  __device__ __forceinline__ void in_batches(int count, Visit visit) {
    GAIT_DETAIL_NO_UNROLL
    for (; count >= N; count -= N) {
      visit(std::integral_constant<int, N>{});
      advance(N);
    }
    the_rest<N / 2>(count, visit);
  }

  template <class Leaf, int Operand>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE image_node<item_of<Leaf>>
  operator()(const Leaf& /*leaf*/, std::integral_constant<int, Operand> /*number*/) const {
    return {shared + byte[Operand], stride[Operand]};
  }

  unsigned char* shared;
  array<int, Images> byte;
  array<int, Images> stride;

private:
  template <int N, class Visit>
  __device__ __forceinline__ void the_rest([[maybe_unused]] int count, [[maybe_unused]] Visit& visit) {
    if constexpr (N > 0) {
      if ((count & N) != 0) {
        visit(std::integral_constant<int, N>{});
        advance(N);
      }
      the_rest<N / 2>(count, visit);
    }
  }
};

template <int Images>
struct slice {
  /// The one of this number. `first` is where the box starts.
  __device__ __forceinline__ slice(const slice_plan<Images>& plan, int number, unsigned char* shared,
                                   const box_place<Images>& first, axis_set ends)
      : line(number), items(plan.run_items.in(ends)), end_run(plan.run_count.in(ends)) {
    int begin = 0;
    if (plan.slices > 1) {
      const small_divisor fast = plan.has_pieces_fastest ? plan.pieces : plan.by_lines;
      const small_divisor slow = plan.has_pieces_fastest ? plan.by_lines : plan.pieces;
      const int above = fast.quotient(number);
      const int part = slow.quotient(above);
      const int in_fast = number - above * fast.value;
      const int in_slow = above - part * slow.value;
      const int piece = plan.has_pieces_fastest ? in_fast : in_slow;
      line = plan.has_pieces_fastest ? in_slow : in_fast;
      earlier = part * plan.pieces.value + piece;
      begin = piece * plan.piece_step;
      first_run = part * plan.slice_runs;
      ends_line = begin + plan.piece_items >= items && first_run + plan.slice_runs >= end_run;
      items = lesser(plan.item_step.quotient(greater(items - begin, 0) + plan.item_step.value - 1),
                     plan.piece_items);
      end_run = lesser(first_run + plan.slice_runs, end_run);
    }
    box_place<Images> place = first;
    exists = plan.lines.locate(line, ends, place) && number < plan.lines.count * plan.slices &&
             items > 0 && first_run < end_run;
    line_in_job = place.offset;
    start.shared = shared;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) {
      start.byte[i] = place.image[i] + begin * plan.stride[i];
      start.stride[i] = plan.stride[i] * plan.item_step.value;
    }
  }

  /// The start of its piece of a run.
  __device__ __forceinline__ image_cursor<Images> run(const slice_plan<Images>& plan,
                                                      int number) const {
    box_place<Images> place{start.byte, 0};
    plan.runs.locate(number, 0, place);
    return {start.shared, place.image, start.stride};
  }

  image_cursor<Images> start;
  std::int64_t line_in_job;
  int line;        ///< Counted in the box.
  int earlier = 0; ///< The slices of its line before it.
  int items;       ///< Of each run.
  int first_run = 0;
  int end_run;
  bool exists;
  bool ends_line = true; ///< In this box.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
