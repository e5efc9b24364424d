#pragma once

#include "tensor_plan.hpp"

// What a kernel knows of the boxes that a tensor is cut into. All have the same size, except that
// the last on an axis may be short. In shared memory, each operand has an image of the box.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A box is longer than 1 on at most so many axes, and has at most so many items.
inline constexpr int max_box_axes = 5;
inline constexpr int max_box_items = 1 << 15;

/// Divides in two instructions, as long as the product of both numbers is below 2^31.
struct small_divisor {
  small_divisor() = default;
  explicit small_divisor(int number)
      : value(number), multiplier((1U << 31) / static_cast<unsigned>(number) + 1) {}

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE int quotient(int n) const {
    return static_cast<int>(std::uint64_t{static_cast<unsigned>(n)} * multiplier >> 31);
  }

  int value = 1;
  unsigned multiplier = (1U << 31) + 1;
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
  array<int, Images> image;
  std::int64_t offset;
};

/// Counts through some of a box's axes, with the first fastest.
template <int Images>
struct box_counter {
  void then(box_number size, const box_place<Images>& stride) {
    axes[rank++] = {small_divisor(size.usual), size.last, size.axis, stride};
    count *= size.usual;
  }

  /// Moves `place` to the point of this number, and says whether the box has it.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool locate(int number, axis_set ends,
                                                  box_place<Images>& place) const {
    bool exists = true;
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < max_box_axes; ++k) {
      if (k >= rank) break;
      const axis& each = axes[k];
      const int above = each.size.quotient(number);
      const int steps = number - above * each.size.value;
      exists = exists && steps < ((ends & each.bit) != 0 ? each.last : each.size.value);
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Images; ++i) place.image[i] += steps * each.stride.image[i];
      place.offset += std::int64_t{static_cast<unsigned>(steps)} * each.stride.offset;
      number = above;
    }
    return exists;
  }

  struct axis {
    small_divisor size;
    int last;
    axis_set bit;
    box_place<Images> stride;
  };

  int rank = 0;
  int count = 1;
  array<axis, max_box_axes> axes;
};

/// An operand's part of a box, as rows of neighbouring offsets. An item lies as far into a word of
/// the image as into one of memory, so that words move between the two as they are.
struct image_plan {
  box_counter<1> rows;
  box_number begin;  ///< From a row's point to its lowest offset.
  box_number length; ///< In offsets.
  small_divisor row_tiles;
  int row_lanes_log; ///< So many neighbouring threads write one row.
  int start;         ///< The word of shared memory that the box's first item is in.
  bool follows_layout;
  offset_range reach; ///< Of the whole operand.
};

/// How threads share the items of a box. A line is cut into slices, and a thread takes one: some
/// runs along one axis, or a piece of one run.
template <int Images>
struct slice_plan {
  box_counter<Images> lines; ///< Its offset is the line's number in the job.
  box_counter<Images> runs;
  box_number run_count;
  box_number run_items;
  array<int, Images> stride; ///< From an item of a run to the next.

  int slices;       ///< Of a line.
  int slice_runs;   ///< The most that one has,
  int piece_items;  ///< and the most items of each.
  int piece_step;   ///< In items: from the start of a piece to that of the next,
  small_divisor item_step; ///< and from an item of it to the next.
  small_divisor pieces;
  small_divisor by_lines;
  bool has_pieces_fastest; ///< Whether neighbouring threads differ in the piece, or in the line.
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
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < max_axes; ++k) {
      if (k >= rank) break;
      const axis& each = axes[k];
      const unsigned above = each.by_boxes.short_quotient(number);
      const unsigned steps = number - above * each.boxes;
      if (steps + 1 == each.boxes) box.ends |= each.bit;
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Operands; ++i) box.offset[i] += std::int64_t{steps} * each.stride[i];
      number = above;
    }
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
  int chunks;
  int chunk_steps;
  int shared_bytes;
  std::int64_t lines;
  slice_plan<Images> slices;
  array<image_plan, Images> images;
  box_grid<Operands> grid;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
