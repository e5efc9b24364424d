#pragma once

#include "box_sizer.hpp"
#include "slice_planner.hpp"

// From a tensor's plan to that of its boxes.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Boxes that may share sectors of memory follow one another, so that the cache serves both.
template <int Images, int Operands>
void plan_grid(box_grid<Operands>& grid, const box_shape& shape,
               const array<image_layout, Operands>& layouts) {
  constexpr std::int64_t page_bytes = 4096;
  axis_list order;
  for (int a = 0; a < shape.rank; ++a) {
    if (shape[a].is_whole()) continue;
    std::int64_t nearest = INT64_MAX / 2;
    for (int i = 0; i < Images; ++i) nearest = lesser(nearest, layouts[i].apart(a) * shape[a].size);
    const std::int64_t key = nearest <= page_bytes ? shape[a].boxes() : INT32_MAX + nearest;
    order.insert(a, shape[a].is_folded ? 0 : static_cast<std::uint64_t>(key));
  }
  for (int i = 0; i < Operands; ++i) grid.origin[i] = layouts[i].origin;
  for (const int a : order) {
    auto& made = grid.axes[grid.rank++];
    made = {divisor(shape[a].boxes()), static_cast<unsigned>(shape[a].boxes()), 1U << a, {}};
    for (int i = 0; i < Operands; ++i) made.stride[i] = layouts[i].stride[a] * shape[a].size;
  }
}

/// Leaves that share their sectors, such as the fields of a struct, share an image too. The lowest
/// is the host.
template <int Images, int Operands>
void share_images(array<image_layout, Operands>& layouts, int rank) {
  const auto lead = [&](int upper, int lower) {
    const std::int64_t bytes = layouts[upper].lead_over(layouts[lower], rank);
    return bytes >= (lower < upper ? 0 : 1) && bytes < sector_bytes ? static_cast<int>(bytes) : -1;
  };
  for (int host = 0; host < Images; ++host) {
    bool is_lowest = true;
    for (int other = 0; other < Images; ++other) is_lowest = is_lowest && lead(host, other) < 0;
    for (int guest = 0; is_lowest && guest < Images; ++guest) {
      if (layouts[guest].host >= 0 || lead(guest, host) < 0) continue;
      layouts[guest].host = host;
      layouts[host].take_in(layouts[guest], lead(guest, host));
    }
  }
}

/// Each group is one chunk. It gives about how many items a box has; or 0, and no plan, if there
/// would be 2^31 boxes.
template <class Policy, int Images, int Operands>
int plan_boxes(box_plan<Images, Operands>& made, const tensor_plan<Operands>& plan,
               const array<operand_access, Operands>& accesses, int image_bytes,
               line_limits lines) {
  array<image_layout, Operands> layouts;
  for (int i = 0; i < Operands; ++i) layouts[i] = image_layout(plan, i, accesses[i]);
  detail::share_images<Images>(layouts, plan.rank);
  box_shape shape(plan);
  const int items = box_sizer<Operands>(shape, layouts, image_bytes, lines).grow();
  const std::int64_t steps = shape.boxes(true);
  const std::int64_t groups = shape.boxes(false);
  if (groups > INT32_MAX / steps) return 0;

  made.groups = static_cast<int>(groups);
  made.by_groups = divisor(groups);
  made.chunk_steps = made.steps = static_cast<int>(steps);
  array<image_pitches, Images> pitches{};
  int used_bytes = 0;
  for (int i = 0; i < Images; ++i) {
    if (layouts[i].host < 0) layouts[i].fill(made.images[i], pitches[i], shape, used_bytes);
  }
  for (int i = 0; i < Images; ++i) {
    const int host = layouts[i].host;
    if (host < 0) continue;
    pitches[i] = pitches[host];
    made.images[i].start = made.images[host].start;
    made.images[i].lead = static_cast<int>(layouts[i].lead_over(layouts[host], plan.rank));
    made.images[i].others.count = 0;
  }
  made.shared_bytes = ceil_div(used_bytes, 128) * 128;
  slice_planner<Images, Operands>(shape, layouts, pitches)
      .fill(made.slices, Policy::slices, accesses[Images - 1].how != operand_access::writes);
  detail::plan_grid<Images>(made.grid, shape, layouts);
  return items;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
