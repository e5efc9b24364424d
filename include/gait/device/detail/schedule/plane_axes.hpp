#pragma once

#include "launch.hpp"

#include <numeric>
#include <optional>

// Finds the two axes that a copy between tensors had better follow than the order of its items: one
// on which the input's items are neighbours in memory, and one on which the output's are.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `extent` items whose indices are `step` apart, and whose offsets in a tensor are `stride` apart.
/// An extent of 0 has no end.
struct axis {
  std::int64_t step;
  std::int64_t extent;
  std::int64_t stride;
};

/// Calls `visit(axis, index)` for each axis of each tensor among a node's leaves, and counts them.
template <class Visit>
struct tensor_census {
  template <class Layout>
  void operator()(const Layout& /*layout*/) const {}

  template <class Base, int Rank, bool HasRows>
  void operator()(const shaped_layout<Base, layout_shape<Rank>, step<1>, HasRows>& layout) {
    const layout_shape<Rank>& shape = layout.walk.shape;
    std::int64_t items = 1;
    for (int i = Rank - 1; i >= 0; items *= shape.extents[i--]) {
      if (shape.extents[i] > 1)
        visit(axis{items, shape.extents[i], shape.strides[i]}, layout.walk.index);
    }
    ++tensors;
  }

  Visit visit;
  int tensors = 0;
};

template <class Node, class Visit>
tensor_census<Visit> visit_axes(const Node& node, Visit visit) {
  tensor_census<Visit> census{visit};
  node.visit_memory(census);
  return census;
}

/// Past the end of an axis, a tensor goes on in memory, but any other leaf by the step. So a walk
/// may go on there only if all leaves are of one kind.
template <class Node>
inline constexpr bool is_of_tensors = false;
template <use Use, class Base, int Rank>
inline constexpr bool is_of_tensors<shaped_node<Use, Base, layout_shape<Rank>>> =
    is_ascending_memory<Base>;
template <class Base, class F, bool Hides>
inline constexpr bool is_of_tensors<mapped_node<Base, F, Hides>> = is_of_tensors<Base>;
template <class Row, class Indices, class... Columns>
inline constexpr bool is_of_tensors<zipped_node<Row, Indices, Columns...>> =
    (is_of_tensors<Columns> && ...);

template <class Node>
inline constexpr bool has_one_kind = is_of_tensors<Node> || !Node::leaves().has_axes;

/// The step at which a node's items are neighbours.
template <class Node>
std::int64_t fastest_step(const Node& node) {
  std::int64_t found = 0;
  detail::visit_axes(node, [&](axis each, std::int64_t /*index*/) {
    if (found == 0 && magnitude(each.stride) == 1) found = each.step;
  });
  return greater<std::int64_t>(found, 1);
}

/// The axis at `step` that all of a node's tensors share. If it has none, its stride is that step.
template <class Node>
std::optional<axis> shared_axis(const Node& node, std::int64_t step) {
  axis shared{step, 0, step};
  int agree = 0;
  const auto census = detail::visit_axes(node, [&](axis each, std::int64_t /*index*/) {
    if (each.step != step || (agree > 0 && each.stride != shared.stride)) return;
    shared = {step, std::gcd(shared.extent, each.extent), each.stride};
    ++agree;
  });
  if (agree != census.tensors) return std::nullopt;
  return shared;
}

/// Some `items` that follow one another: `batch` times all of the axes, or if that is 0, the
/// edge items before the next whole row.
struct plane_part {
  bool is_worth_patches(int tile_items) const {
    return batch > 0 && (reads_flat || x.extent >= tile_items) && x.extent * y.extent >= 512;
  }

  std::int64_t items;
  std::int64_t batch;
  axis x;
  axis y;
  bool transposes;
  bool is_dense;   ///< In the output, a run along `y` goes on into the next.
  bool reads_flat; ///< In the input, a short row along `x` does.
};

/// The input is read along `x`, whose stride is the input's. The output is written along `y` if the
/// copy `transposes`, and otherwise along `x` too.
struct plane_axes {
  /// The part that starts `done` items in, of at most `left`.
  plane_part part_at(std::int64_t done, std::int64_t left) const {
    plane_part part{left, 0, x, y, transposes, false, false};
    axis& outer = x.step > y.step ? part.x : part.y;
    const std::int64_t whole = outer.step * outer.extent;
    const std::int64_t inside = (index + done) % whole;
    if (inside % outer.step != 0 || left < outer.step) {
      part.items = lesser(left, outer.step - inside % outer.step);
      return part;
    }
    if (inside != 0 || left < whole) outer.extent = lesser(left, whole - inside) / outer.step;
    part.batch = inside == 0 ? greater<std::int64_t>(left / whole, 1) : 1;
    part.items = part.batch * outer.step * outer.extent;
    part.is_dense = output_stride_on_x == part.y.extent && x.stride > 0 && y.stride > 0;
    part.reads_flat = input_stride_on_y == part.x.extent;
    return part;
  }

  axis x;
  axis y;
  bool transposes;
  std::int64_t index = 0; ///< Of the first item, in every tensor.

  // Where they are known, and of use.
  std::int64_t input_stride_on_y = 0;
  std::int64_t output_stride_on_x = 0;
};

/// Chooses the axes, from those that are fastest to `read` and to `write`.
template <class Source>
std::optional<plane_axes> choose_axes(const Source& source, axis read, axis write, int tile_items) {
  if (read.step == write.step) {
    if (write.stride != 1) return std::nullopt;
    return plane_axes{
        {read.step, std::gcd(read.extent, write.extent), read.stride}, {1, 0, 1}, false};
  }

  // A few channels fill no tile. If the pixels follow one another, the tiles run across them.
  // Otherwise each channel is read at a stride, and all by one block for its cache's sake.
  const std::int64_t channels = read.extent > 0 ? read.extent : write.step;
  const std::optional<axis> across = detail::shared_axis(source, write.step);
  const bool has_pixels = across && write.stride == 1;
  const std::int64_t pixels = has_pixels ? std::gcd(write.extent, across->extent) : 0;
  if (has_pixels && has_one_kind<Source> && read.stride == 1 && across->stride == channels &&
      channels < 4 * tile_items) {
    return plane_axes{read, {write.step, pixels, 1}, true, 0, channels};
  }
  if (channels > 4 && channels >= tile_items) return plane_axes{read, write, true};
  if (!has_pixels) return std::nullopt;
  return plane_axes{{write.step, pixels, across->stride}, read, false};
}

/// Nothing if the order of the items suits both sides, or if their tensors do not fit together.
template <class Source, class Sink>
std::optional<plane_axes> find_planes(const Source& source, const Sink& sink, int tile_items) {
  const auto read = detail::shared_axis(source, detail::fastest_step(source));
  const auto write = detail::shared_axis(sink, detail::fastest_step(sink));
  if (!read || !write || magnitude(read->stride) != 1 || magnitude(write->stride) != 1) {
    return std::nullopt;
  }
  if (read->step == 1 && write->step == 1) return std::nullopt;
  std::optional<plane_axes> planes = detail::choose_axes(source, *read, *write, tile_items);
  if (!planes) return std::nullopt;

  axis& inner = planes->x.step < planes->y.step ? planes->x : planes->y;
  const std::int64_t outer_step = greater(planes->x.step, planes->y.step);
  inner.extent = std::gcd(inner.extent, outer_step / inner.step);
  bool fit = outer_step % inner.step == 0;
  std::optional<std::int64_t> shared_index;
  const auto compare = [&](axis /*each*/, std::int64_t index) {
    fit = fit && shared_index.value_or(index) == index;
    shared_index = index;
  };
  detail::visit_axes(source, compare);
  detail::visit_axes(sink, compare);
  if (!fit) return std::nullopt;
  planes->index = shared_index.value_or(0);

  const std::optional<axis> across = detail::shared_axis(sink, planes->x.step);
  if (has_one_kind<Sink> && across && across->extent % planes->x.extent == 0) {
    planes->output_stride_on_x = across->stride;
  }
  return planes;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
