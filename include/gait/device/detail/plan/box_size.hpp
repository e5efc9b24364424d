#pragma once

#include "image_layout.hpp"

// How long a box is on each axis. It grows where some operand's run of memory is shortest, until
// shared memory is full. On the folded axes it is one stretch of each of its lines: whole on the
// faster ones, and 1 on the slower.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct box_limits {
  int image_bytes; ///< Of all the images together.
  int lines;       ///< Unless it has them whole.
};

template <int Operands>
class box_sizer {
public:
  box_sizer(const tensor_plan<Operands>& plan, const array<image_layout, Operands>& layouts,
            box_limits limits)
      : plan_(plan), layouts_(layouts), limits_(limits) {
    for (int& each : size_) each = 1;
  }

  /// It doubles, and then takes finer steps.
  box_sizes choose() {
    for (int fineness = 0; fineness < 3;) {
      const int a = shortest_axis();
      if (a < 0) break;
      const std::int64_t extent = plan_.axes[a].extent;
      const int step = greater(items_within(size_[a], 1) >> fineness, 1);
      const int longer = size_[a] + step;
      const bool is_nearly_whole = extent <= longer + step / 2;
      if (is_nearly_whole && grow(a, static_cast<int>(extent))) continue;
      if (longer >= extent || !grow(a, longer)) ++fineness;
    }
    for (int a = 0; a < plan_.rank; ++a) even_out(a);
    return size_;
  }

private:
  int shortest_axis() const {
    int found = -1;
    std::int64_t shortest = INT64_MAX;
    for (const image_layout& each : layouts_) {
      const auto [a, bytes] = each.first_cut(size_);
      // A result for each line costs little where the lines are long.
      const std::int64_t run = std::int64_t{bytes} * (each.access.how == operand_access::none ? items_ / lines_ : 1);
      if (a < 0 || run > shortest) continue;
      found = a;
      shortest = run;
    }
    const int folded = first_cut_fold();
    if (found < 0 || folded < 0) return found;
    const auto& chosen = plan_.axes[found];
    const std::int64_t more_lines =
        lines_ / size_[found] * lesser<std::int64_t>(2 * size_[found], chosen.extent);
    return chosen.is_folded || more_lines > limits_.lines ? folded : found;
  }

  int first_cut_fold() const {
    for (int a = 0; a < plan_.rank; ++a) {
      if (plan_.axes[a].is_folded && size_[a] < plan_.axes[a].extent) return a;
    }
    return -1;
  }

  bool grow(int a, int size) {
    const int before = size_[a];
    const int items = items_ / before * size;
    const int lines = plan_.axes[a].is_folded ? lines_ : lines_ / before * size;
    const int axes = axes_ + (before == 1 ? 1 : 0);
    if (items > max_box_items || axes > max_box_axes) return false;
    if (lines > limits_.lines && first_cut_fold() >= 0) return false;
    size_[a] = size;
    if (image_bytes() > limits_.image_bytes) {
      size_[a] = before;
      return false;
    }
    items_ = items;
    lines_ = lines;
    axes_ = axes;
    return true;
  }

  int image_bytes() const {
    int bytes = 0;
    for (const image_layout& each : layouts_) bytes += each.arrange(size_, [](int, int, bool) {});
    return bytes;
  }

  /// The same number of boxes, with the last nearly as long as the others. Sizes stay round, so that
  /// aligned rows do.
  void even_out(int a) {
    const std::int64_t extent = plan_.axes[a].extent;
    if (size_[a] == 1 || size_[a] == extent) return;
    const int round = greater(items_within(size_[a], 1) / 4, 1);
    const auto even = static_cast<int>(ceil_div(extent, ceil_div<std::int64_t>(extent, size_[a])));
    size_[a] = lesser(size_[a], ceil_div(even, round) * round);
  }

  const tensor_plan<Operands>& plan_;
  const array<image_layout, Operands>& layouts_;
  box_limits limits_;
  box_sizes size_;
  int items_ = 1;
  int lines_ = 1;
  int axes_ = 0;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
