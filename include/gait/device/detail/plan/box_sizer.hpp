#pragma once

#include "image_layout.hpp"

// How long a box is on each axis. It grows where some operand's run of memory is shortest, until
// shared memory is full. On the folded axes it is one stretch of each of its lines: whole on the
// faster ones, and 1 on the slower.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <int Operands>
class box_sizer {
public:
  /// For a `shape` of one item, whose images may have so many bytes in all.
  box_sizer(box_shape& shape, const array<image_layout, Operands>& layouts, int most_bytes,
            line_limits lines)
      : shape_(shape), layouts_(layouts), most_bytes_(most_bytes), limits_(lines),
        first_fold_(first_cut_fold()), axes_(first_fold_ < 0 ? 0 : 1) {}

  /// An axis doubles, and at the end takes finer steps. It gives the items of a box.
  int grow() {
    for (int fineness = 0; fineness < 3;) {
      const int a = neediest_axis();
      if (a < 0) break;
      const std::int64_t extent = shape_[a].extent;
      const int step = greater(items_within(shape_[a].size, 1) >> fineness, 1);
      const int longer = shape_[a].size + step;
      const bool tries_whole = extent <= longer + step / 2 || has_too_many_lines(a, longer);
      if (tries_whole && grow(a, valid_items(extent, max_box_items + 1))) continue;
      if (longer >= extent || !grow(a, longer)) ++fineness;
    }
    for (int a = 0; a < shape_.rank; ++a) even_out(shape_.axes[a]);
    return items_;
  }

private:
  int neediest_axis() const {
    int found = -1;
    std::int64_t bytes = 1; // The least of the runs' bytes over their needs.
    int need = 0;
    for (const image_layout& each : layouts_) {
      const image_layout::run run = each.first_run(shape_);
      if (run.cut < 0 || std::int64_t{run.bytes} * need >= bytes * each.need) continue;
      found = run.cut;
      bytes = run.bytes;
      need = each.need;
    }
    if (found < 0) return found;
    for (int a = 0; a < shape_.rank && bytes >= box_tuning::long_run * need; ++a) {
      if (layouts_[0].stride[a] == 0 && !shape_[a].is_whole()) found = a;
    }
    const bool can_grow =
        !shape_[found].is_folded && (!has_too_many_lines(found, 2 * shape_[found].size) ||
                                     !has_too_many_lines(found, shape_[found].extent));
    return can_grow ? found : first_cut_fold();
  }

  int first_cut_fold() const {
    for (int a = 0; a < shape_.rank; ++a) {
      if (shape_[a].is_folded && !shape_[a].is_whole()) return a;
    }
    return -1;
  }

  bool has_too_many_lines(int a, std::int64_t size) const {
    const box_shape::axis& each = shape_[a];
    const int most = size >= each.extent ? limits_.most : limits_.usual;
    return !each.is_folded && first_cut_fold() >= 0 &&
           lesser(size, each.extent) > most / (lines_ / each.size);
  }

  bool grow(int a, int size) {
    const int before = shape_[a].size;
    const int items = items_ / before * size;
    const int axes = axes_ + (before == 1 && a != first_fold_ ? 1 : 0);
    if (items > max_box_items || axes > max_box_axes || has_too_many_lines(a, size)) return false;
    shape_.axes[a].size = size;
    int bytes = 0;
    for (const image_layout& each : layouts_) bytes += each.bytes(shape_);
    if (bytes > most_bytes_) {
      shape_.axes[a].size = before;
      return false;
    }
    if (!shape_[a].is_folded) lines_ = lines_ / before * size;
    items_ = items;
    axes_ = axes;
    return true;
  }

  /// As many boxes, with the last nearly as long as the others. Sizes stay round, so that aligned
  /// rows do.
  static void even_out(box_shape::axis& each) {
    if (each.size == 1 || each.is_whole()) return;
    const int unit = greater(items_within(each.size, 1) / 4, 1);
    const auto mean = static_cast<int>(ceil_div(each.extent, each.boxes()));
    each.size = lesser(each.size, ceil_div(mean, unit) * unit);
  }

  box_shape& shape_;
  const array<image_layout, Operands>& layouts_;
  int most_bytes_;
  line_limits limits_;
  int first_fold_; ///< It counts among the axes from the start.
  int axes_;
  int items_ = 1;
  int lines_ = 1;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
