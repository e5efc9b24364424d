#pragma once

#include "image.hpp"

// A thread's way through its slice of a box.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `N` items of a run. If they are `Neighbours` in every image, narrow ones move as whole cells:
/// one by one, the lanes of many runs would often share a bank.
template <int N, bool Neighbours = false>
struct batch {
  static constexpr int size = N;

  template <class T>
  static constexpr bool fills_cells =
      Neighbours && packs_into_cells<T, N> && alignof(T) == sizeof(T);
};

/// A batch of an image, as a leaf that is only fetched.
template <class T, class Batch>
struct image_node {
  /// The nodes above it name this, but never call it.
  template <class Step>
  GAIT_HOST_DEVICE image_node slice(std::int64_t n, Step by) const;

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE ready<T, N> fetch(bool /*inner*/) const {
    if constexpr (Batch::template fills_cells<T>) {
      constexpr int count = N * bytes_of<T> / 4;
      const int lead = offset_in_word<4>(first);
      const auto under = detail::make_array<std::uint32_t, count + 1>(
          [&](int i) { return read_word<4>(first - lead + 4 * i).cell[0]; });
      const auto cell = detail::shifted<count, 4, bytes_of<T>, false>(under, lead);
      return {detail::make_array<T, N>(
          [&](int i) { return detail::unpack<T, bytes_of<T>, true>(cell, i * bytes_of<T>); })};
    } else {
      return {detail::make_array<T, N>(
          [&](int i) -> T { return *reinterpret_cast<const T*>(first + (i > 0 ? after[i] : 0)); })};
    }
  }

  const unsigned char* first;
  array<int, max_batch + 1> after;
};

/// A place in each image, which moves along a piece of a run.
template <int Images>
class image_cursor {
public:
  /// The input's next items, which its functors make from those of its leaves.
  template <class In, class Batch>
  __device__ __forceinline__ array<value_t<In>, Batch::size> read(const In& in,
                                                                  Batch /*items*/) const {
    return detail::map_operands(in, to_image<Batch>{*this}).template fetch<Batch::size>(false)();
  }

  /// To the last image.
  template <class Held, class T, class Batch>
  __device__ __forceinline__ void write(const array<T, Batch::size>& items, Batch /*items*/) const {
    unsigned char* const first = byte[Images - 1];
    if constexpr (Batch::template fills_cells<Held>) {
      cells<Batch::size * bytes_of<Held> / 4> cell{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Batch::size; ++i)
        detail::pack<bytes_of<Held>>(cell, i * bytes_of<Held>, static_cast<Held>(items[i]));
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < cell.size(); ++i) write_word(first + 4 * i, word<4>{{{cell[i]}}});
    } else {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Batch::size; ++i) {
        shared_array<Held>(first + (i > 0 ? plan->after[Images - 1][i] : 0))
            .put(0, static_cast<Held>(items[i]));
      }
    }
  }

  /// Calls `visit(batch)`, and moves past it.
  template <class Batch, class Visit>
  __device__ __forceinline__ void take(Visit visit) {
    visit(Batch{});
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) byte[i] += plan->after[i][Batch::size];
    line += Batch::size * plan->line_stride;
  }

  /// Takes `count` items, in batches of up to `N`.
  template <int N, class Visit>
  __device__ __forceinline__ void take_all(int count, Visit visit) {
    take_whole<batch<N>>(count, visit);
    take_rest<N / 2>(count, visit);
  }

  /// The same along a line of `In`. If `visit` writes narrow `Held`s, its batches start cells.
  template <int N, class In, class Held = std::uint32_t, class Visit>
  __device__ __forceinline__ void take_along(int count, Visit visit) {
    if constexpr (N > 1 && source_t<In>::leaves().widest_item <= 2) {
      if (plan->has_neighbours) {
        if constexpr (batch<N, true>::template fills_cells<Held>) {
          const int head = (-offset_in_word<4>(byte[Images - 1]) & 3) / bytes_of<Held>;
          take_rest<2 / bytes_of<Held>>(lesser(head, count), visit);
          count -= lesser(head, count);
        }
        take_whole<batch<N, true>>(count, visit);
      }
    }
    take_all<N>(count, visit);
  }

  /// The same place in another run, counted from this one as the first.
  __device__ __forceinline__ image_cursor in_run(int run) const {
    box_place<Images> place{};
    if (plan->runs.rank > 1) {
      plan->runs.locate(run, 0, place);
    } else {
      place.advance(plan->runs.axes[0].stride, run);
    }
    image_cursor moved = *this;
    moved.advance(place.image);
    return moved;
  }

  __device__ __forceinline__ void advance(const array<int, Images>& bytes) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) byte[i] += bytes[i];
  }

  const slice_plan<Images>* plan;
  array<unsigned char*, Images> byte;
  std::int64_t line; ///< Its number in the job.

private:
  template <class Batch>
  struct to_image {
    template <class Leaf, int Operand>
    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE image_node<item_of<Leaf>, Batch>
    operator()(const Leaf& /*leaf*/, std::integral_constant<int, Operand> /*number*/) const {
      return {at.byte[Operand], at.plan->after[Operand]};
    }

    const image_cursor& at;
  };

  template <class Batch, class Visit>
  __device__ __forceinline__ void take_whole(int& count, Visit visit) {
    GAIT_DETAIL_NO_UNROLL
    for (; count >= Batch::size; count -= Batch::size) take<Batch>(visit);
  }

  template <int N, class Visit>
  __device__ __forceinline__ void take_rest([[maybe_unused]] int count,
                                            [[maybe_unused]] Visit visit) {
    if constexpr (N > 0) {
      if ((count & N) != 0) take<batch<N>>(visit);
      take_rest<N / 2>(count, visit);
    }
  }
};

template <int Images>
struct slice {
  /// The one of this number. `place` is where the box starts.
  __device__ __forceinline__ slice(const slice_plan<Images>& plan, int number,
                                   unsigned char* shared, box_place<Images> place, axis_set ends) {
    const int in_fast = plan.fast.take_digit(number);
    const int in_slow = plan.slow.take_digit(number);
    const int piece = plan.has_pieces_fastest ? in_fast : in_slow;
    line = plan.has_pieces_fastest ? in_slow : in_fast;
    earlier = number * plan.pieces + piece;

    const int left = plan.run_items.in(ends)-piece * plan.piece_step;
    const int run_count = plan.run_count.in(ends);
    items = lesser(plan.item_step.quotient(greater(left, 1) - 1) + 1, plan.piece_items);
    first_run = number * plan.slice_runs;
    end_run = lesser(first_run + plan.slice_runs, run_count);
    ends_line = left <= plan.piece_items && end_run == run_count;
    exists = plan.lines.locate(line, ends, place) && left > 0 && first_run < run_count;

    place.advance(plan.piece_stride, piece);
    start.plan = &plan;
    start.line = place.offset;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) start.byte[i] = shared + place.image[i];
  }

  image_cursor<Images> start; ///< Of its piece of the box's first run.
  int line;                   ///< Counted in the box.
  int earlier;                ///< The slices of its line before it.
  int items;                  ///< Of each run.
  int first_run;
  int end_run;
  bool exists;
  bool ends_line; ///< In this box.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
