#pragma once

#include "../../../detail/linkage.hpp"
#include "../../../iterator/detail/layout_shape.hpp"

// The plan of a job on tensors: one list of axes, and for each operand an origin and a stride on
// each axis. An operand is anything that an item has an offset in, such as a leaf of the input.
//
// These laws hold after every step, and the tests check them:
//
//   1. The plan has one point for each item of the job, and no axis has an extent of 1.
//   2. At a point, each operand's offset is that of the same item.
//   3. Two items are in one line, and so are folded together, exactly if they differ only on folded
//      axes. Unless the order was given up, counting through those gives them in index order.
//   4. After `coalesce`, no axis continues another in all operands, where those laws let them
//   merge.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int max_axes = 12;

/// A job's items as a dense tensor, from its fastest axis to its slowest.
struct job_axes {
  /// Adds a slower axis.
  job_axes& then(std::int64_t extent, bool is_folded) {
    (is_folded ? line_items : lines) *= extent;
    if (extent <= 1) return *this;
    if (rank == 0 || axes[rank - 1].is_folded != is_folded) axes[rank++] = {1, is_folded};
    axes[rank - 1].extent *= extent;
    return *this;
  }

  std::int64_t items() const { return lines * line_items; }

  struct axis {
    std::int64_t extent;
    bool is_folded;
  };

  array<axis, max_axes> axes{};
  int rank = 0;
  std::int64_t lines = 1;
  std::int64_t line_items = 1;
};

/// How many of the `left` items from `index` on are a tensor themselves: some whole steps on one
/// axis.
template <int Rank>
std::int64_t leading_tensor(const layout_shape<Rank>& shape, std::int64_t index,
                            std::int64_t left) {
  std::int64_t step = 1;
  for (int k = Rank - 1; k >= 0; step *= shape.extents[k--]) {
    const std::int64_t whole = step * shape.extents[k];
    if (left < whole || index % whole != 0)
      return lesser(left, whole - index % whole) / step * step;
  }
  return step;
}

template <int Operands>
struct tensor_plan {
  using offsets = array<std::int64_t, Operands>;

  struct axis {
    std::int64_t extent;
    bool is_folded;
    offsets stride;
  };

  /// At first, each operand's offset is the item's index.
  explicit tensor_plan(const job_axes& job) : rank(job.rank) {
    for (int a = 0; a < rank; count *= axes[a++].extent) {
      axes[a] = {job.axes[a].extent, job.axes[a].is_folded, {}};
      for (std::int64_t& stride : axes[a].stride) stride = count;
    }
  }

  /// Makes an operand's offset the number of the item's line.
  void number_lines(int operand) {
    std::int64_t lines = 1;
    for (int a = 0; a < rank; ++a) {
      axes[a].stride[operand] = axes[a].is_folded ? 0 : lines;
      if (!axes[a].is_folded) lines *= axes[a].extent;
    }
  }

  /// Makes an operand's offsets those of a shape's items from `index` on, if it can.
  template <int Rank>
  bool try_to_follow(int operand, const layout_shape<Rank>& shape, std::int64_t index) {
    if (!can_follow(shape, index)) return false;
    origin[operand] = shape.offset(index);
    int k = Rank - 1;
    std::int64_t its_step = 1;
    std::int64_t step = 1;
    for (int a = 0; a < rank; step *= axes[a++].extent) {
      while (its_step * shape.extents[k] <= step) its_step *= shape.extents[k--];
      const std::int64_t rest = its_step * shape.extents[k] / step;
      if (rest < axes[a].extent) split(a, rest);
      axes[a].stride[operand] = shape.strides[k] * (step / its_step);
    }
    return true;
  }

  /// Flips the axes on which no operand ascends, and merges those that continue one another. The
  /// folded ones are left as they are if it `keeps_order`, and otherwise sorted by the first
  /// operand.
  void coalesce(bool keeps_order) {
    const auto is_free = [&](int a) { return !keeps_order || !axes[a].is_folded; };
    for (int a = 0; a < rank; ++a) {
      if (is_free(a)) flip_if_descending(axes[a]);
    }
    for (int a = 0; !keeps_order && a < rank; ++a) {
      for (int b = a + 1; axes[a].is_folded && b < rank; ++b) {
        if (axes[b].is_folded && is_faster(axes[b], axes[a])) std::swap(axes[a], axes[b]);
      }
    }
    for (int inner = 0; inner < rank; ++inner) {
      for (int outer = 0; is_free(inner) && outer < rank; ++outer) {
        if (outer == inner || !continues(axes[outer], axes[inner])) continue;
        axes[inner].extent *= axes[outer].extent;
        for (int a = outer + 1; a < rank; ++a) axes[a - 1] = axes[a];
        --rank;
        if (outer < inner) --inner;
        outer = -1;
      }
    }
  }

  /// Whether an operand's offsets count up through the axes.
  bool is_dense(int operand) const {
    std::int64_t step = 1;
    for (int a = 0; a < rank; step *= axes[a++].extent) {
      if (axes[a].stride[operand] != step) return false;
    }
    return true;
  }

  array<axis, max_axes> axes{};
  int rank;
  offsets origin{};
  std::int64_t count = 1;

private:
  /// Whether the items of `shape` from `index` on are a tensor, whose axes and the plan's can be
  /// split until they are the same.
  template <int Rank>
  bool can_follow(const layout_shape<Rank>& shape, std::int64_t index) const {
    if (detail::leading_tensor(shape, index, count) != count) return false;
    int needed = rank;
    std::int64_t step = 1;
    for (int k = Rank - 1; k > 0; --k) {
      if (shape.extents[k] == 1) continue;
      step *= shape.extents[k];
      if (step >= count) break;
      std::int64_t below = 1;
      int a = 0;
      while (below * axes[a].extent <= step) below *= axes[a++].extent;
      if (step % below != 0 || below * axes[a].extent % step != 0) return false;
      if (step != below) ++needed;
    }
    return needed <= max_axes;
  }

  void split(int a, std::int64_t inner_extent) {
    for (int b = rank++; b > a; --b) axes[b] = axes[b - 1];
    axes[a].extent = inner_extent;
    axes[a + 1].extent /= inner_extent;
    for (std::int64_t& stride : axes[a + 1].stride) stride *= inner_extent;
  }

  void flip_if_descending(axis& along) {
    for (const std::int64_t stride : along.stride) {
      if (stride > 0) return;
    }
    for (int operand = 0; operand < Operands; ++operand) {
      origin[operand] += (along.extent - 1) * along.stride[operand];
      along.stride[operand] = -along.stride[operand];
    }
  }

  /// A broadcast axis counts as the slowest.
  static bool is_faster(const axis& a, const axis& b) {
    return a.stride[0] != 0 &&
           (b.stride[0] == 0 || magnitude(a.stride[0]) < magnitude(b.stride[0]));
  }

  static bool continues(const axis& outer, const axis& inner) {
    for (int operand = 0; operand < Operands; ++operand) {
      if (outer.stride[operand] != inner.stride[operand] * inner.extent) return false;
    }
    return outer.is_folded == inner.is_folded;
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
