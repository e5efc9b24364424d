#pragma once

#include "tensor_plan.hpp"

// What a kernel knows of the boxes that a tensor is cut into. All have the same size, except that
// the last on an axis may be short. In shared memory, each operand has an image of the box.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A box is longer than 1 on at most so many axes, and has at most so many items.
inline constexpr int max_box_axes = 5;
inline constexpr int max_box_items = 1 << 15;

/// The most items that a thread takes from an image at once.
inline constexpr int max_batch = 8;

/// Divides in two instructions, as long as the product of both numbers is below 2^31.
struct small_divisor {
  small_divisor() = default;
  explicit small_divisor(int number)
      : value(number), multiplier(~0U / static_cast<unsigned>(number)) {}

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int quotient(int n) const {
    return static_cast<int>(high_half(static_cast<unsigned>(n + 1), multiplier));
  }

  /// Gives the remainder, and leaves the quotient in `n`.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int take_digit(int& n) const {
    const int whole = n;
    n = quotient(whole);
    return whole - n * value;
  }

  int value = 1;
  unsigned multiplier = ~0U;
};

/// A set of axes: those on which a box is the last.
using axis_set = unsigned;

/// A number that is another for the last box on one axis.
struct box_number {
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int in(axis_set ends) const {
    return (ends & axis) != 0 ? last : usual;
  }

  int usual = 1;
  int last = 1;
  axis_set axis = 0;
};

/// A byte of each of some images, and an offset in an operand.
template <int Images>
struct box_place {
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void advance(const box_place& stride, int steps = 1) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Images; ++i) image[i] += steps * stride.image[i];
    offset += std::int64_t{static_cast<unsigned>(steps)} * stride.offset;
  }

  array<int, Images> image;
  std::int64_t offset;
};

/// Counts through all but one of a box's axes, or fewer, with the first fastest.
template <int Images>
struct box_counter {
  void then(box_number size, const box_place<Images>& stride) {
    axes[rank++] = {small_divisor(size.usual), size.last, size.axis, stride};
    count *= size.usual;
  }

  /// Moves `place` to the point of this number, and says whether the box has it.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool locate(int number, axis_set ends,
                                                  box_place<Images>& place) const {
    int room = 0;
    detail::for_each_unrolled<max_box_axes - 1>(rank, [&](int k) GAIT_DETAIL_INLINE_LAMBDA {
      const axis& each = axes[k];
      const int steps = each.size.take_digit(number);
      if ((ends & each.bit) != 0) room |= each.last - 1 - steps;
      place.advance(each.stride, steps);
    });
    return room >= 0;
  }

  struct axis {
    small_divisor size;
    int last;
    axis_set bit;
    box_place<Images> stride;
  };

  int rank = 0;
  int count = 1;
  array<axis, max_box_axes - 1> axes{};
};

/// An operand's part of a box, as rows of neighbouring offsets. An item lies as far into a word of
/// the image as into one of memory, so that words move between the two as they are.
///
/// Some lanes share a row, and go on along the longest other axis, so that few rows take a
/// division.
struct image_plan {
  box_number begin;  ///< From a row's point to its lowest offset.
  box_number length; ///< In offsets.
  small_divisor lanes;
  small_divisor groups; ///< Of lanes, whose rows alternate along that axis.
  box_number rows;      ///< Its size.
  box_place<1> stride;
  box_counter<1> others;
  int start; ///< The word of shared memory that the box's first item is in.
  int lead;  ///< If it is within another operand's image, and has no rows: the bytes after that
             ///< one's items.
  bool follows_layout;
  offset_range reach; ///< Of the whole operand.
  offset_range inner; ///< The offsets of boxes whose words all lie within that.
};

/// How threads share the items of a box. A thread takes a slice: a piece of each of some runs along
/// one axis.
///
/// Mostly that axis is folded, and a slice is a stretch of one line. But where lines are short or
/// nothing is folded, it goes across the lines, with a run for each of their items.
template <int Images>
struct slice_plan {
  box_counter<Images> lines; ///< The kept axes, but for that one. An offset is a line's number.
  box_counter<Images> runs;  ///< The folded ones.
  box_number run_count;
  box_number run_items;
  int fused_items; ///< A short axis within the runs, of which a fold takes all at once,
  array<int, Images> fused_stride; ///< and the bytes between those.
  box_place<Images> piece_stride;
  std::int64_t line_stride;                       ///< From an item of a piece to the next.
  array<array<int, max_batch + 1>, Images> after; ///< The bytes from one to those after it.

  int slices;              ///< For each of `lines`.
  int slice_runs;          ///< The most that one has,
  int piece_items;         ///< and the most items of each.
  int piece_step;          ///< In items: from the start of a piece to that of the next,
  small_divisor item_step; ///< and from an item of it to the next.
  small_divisor fast;      ///< Neighbouring threads count through the pieces and the lines,
  small_divisor slow;      ///< in either order.
  int pieces;
  bool has_pieces_fastest;
  bool goes_across;
  bool has_neighbours; ///< Whether narrow items follow one another in every image.
};

template <int Operands>
struct box_position {
  array<std::int64_t, Operands> offset; ///< Of its first item.
  axis_set ends;
};

/// Numbers the boxes: first along the folded axes, and then across them.
template <int Operands>
struct box_grid {
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE box_position<Operands> locate(unsigned number) const {
    box_position<Operands> box{origin, 0};
    detail::for_each_unrolled<max_axes>(rank, [&](int k) GAIT_DETAIL_INLINE_LAMBDA {
      const axis& each = axes[k];
      const unsigned above = k + 1 < rank ? each.by_boxes.short_quotient(number) : 0;
      const unsigned steps = number - above * each.boxes;
      if (steps + 1 == each.boxes) box.ends |= each.bit;
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Operands; ++i) box.offset[i] += std::int64_t{steps} * each.stride[i];
      number = above;
    });
    return box;
  }

  struct axis {
    divisor by_boxes;
    unsigned boxes;
    axis_set bit;
    array<std::int64_t, Operands> stride;
  };

  array<std::int64_t, Operands> origin;
  int rank = 0;
  array<axis, max_axes> axes;
};

/// A block takes a group of lines, through all their boxes or through one chunk of them. The first
/// operands have an image, and any other numbers the lines.
template <int Images, int Operands>
struct box_plan {
  divisor by_groups;
  int groups;
  int steps; ///< The boxes of a group.
  int chunks = 1;
  int chunk_steps;
  int shared_bytes;
  std::int64_t lines = 0; ///< Of the job, if it has several chunks.
  slice_plan<Images> slices;
  array<image_plan, Images> images;
  box_grid<Operands> grid;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
