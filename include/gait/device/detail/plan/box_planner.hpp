#pragma once

#include "box_size.hpp"

// From a tensor's plan to that of its boxes. It depends on no address, so neither does the order of
// a fold.

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <int Images, int Operands>
class box_planner {
public:
  box_planner(const tensor_plan<Operands>& plan, const array<operand_access, Operands>& accesses,
              box_limits limits)
      : plan_(plan) {
    for (int i = 0; i < Operands; ++i) layouts_[i] = image_layout(plan, i, accesses[i]);
    size_ = box_sizer<Operands>(plan, layouts_, limits).choose();
    for (int a = 0; a < plan.rank; ++a) {
      boxes_[a] = ceil_div<std::int64_t>(plan.axes[a].extent, size_[a]);
      (plan.axes[a].is_folded ? steps : groups) *= boxes_[a];
      items *= size_[a];
    }
  }

  /// For blocks of `threads`, of which so many can have `slices` of lines. There are under 2^31
  /// boxes. Each group is one chunk.
  void fill(box_plan<Images, Operands>& made, int threads, int slices) {
    made.groups = static_cast<int>(groups);
    made.by_groups = divisor(groups);
    made.chunk_steps = made.steps = static_cast<int>(steps);
    made.chunks = 1;
    made.shared_bytes = 0;
    for (int i = 0; i < Images; ++i) fill_image(made.images[i], i, threads, made.shared_bytes);
    fill_slices(made.slices, slices);
    fill_grid(made.grid);
  }

  std::int64_t groups = 1;
  std::int64_t steps = 1;
  int items = 1; ///< Of a box.

private:
  struct axis_list {
    /// Keeps them sorted by their keys, and otherwise in the order in which they came.
    void insert(int a, std::int64_t key) {
      int place = count++;
      for (; place > 0 && keys[place - 1] > key; --place) {
        keys[place] = keys[place - 1];
        axes[place] = axes[place - 1];
      }
      keys[place] = key;
      axes[place] = a;
    }

    array<int, max_axes> axes;
    array<std::int64_t, max_axes> keys;
    int count = 0;
  };

  box_number size_of(int a) const {
    return {size_[a], static_cast<int>(plan_.axes[a].extent - (boxes_[a] - 1) * size_[a]), 1U << a};
  }

  box_place<Images> stride_of(int a) const {
    return {pitch_[a], Operands > Images ? layouts_[Operands - 1].stride[a] : 0};
  }

  void fill_image(image_plan& image, int i, int threads, int& used_bytes) {
    const image_layout& layout = layouts_[i];
    const bool has_words = layout.access.how == operand_access::words;
    const int item_units = has_words ? layout.access.item_bytes : 1;
    image.begin = {0, 0, 0};
    image.length = {item_units, item_units, 0};
    int below = 0;
    const int bytes = layout.arrange(size_, [&](int a, int pitch, bool is_in_row) {
      pitch_[a][i] = pitch;
      below += (size_[a] - 1) * greater(-pitch, 0);
      const box_number size = size_of(a);
      if (!is_in_row) return image.rows.then(size, {{{pitch}}, layout.stride[a]});
      if (pitch == 0) return;
      const auto extend = [&](box_number& number, int by) {
        number = {number.usual + (size.usual - 1) * by, number.usual + (size.last - 1) * by,
                  size.axis};
      };
      const auto stride = static_cast<int>(layout.stride[a]);
      extend(image.begin, lesser(stride, 0));
      extend(image.length, magnitude(stride));
    });

    const int quantum = layout.quantum();
    used_bytes = ceil_div(used_bytes, quantum) * quantum;
    image.start = used_bytes + ceil_div(below, quantum) * quantum;
    used_bytes += bytes;

    const int tiles = has_words ? ceil_div(image.length.usual + max_word_bytes - 1, max_word_bytes)
                                : ceil_div(image.length.usual, layout.access.tile_items);
    image.row_tiles = small_divisor(tiles);
    const int least_lanes = layout.access.tile_items > 1 ? 8 : 32;
    const int lanes = lesser(tiles, greater(least_lanes, threads / image.rows.count));
    for (image.row_lanes_log = 0; 1 << image.row_lanes_log < lanes;) ++image.row_lanes_log;

    const std::int64_t origin = plan_.origin[i] * layout.access.spacing;
    image.reach = {origin, origin + item_units - 1};
    for (int a = 0; a < plan_.rank; ++a) {
      const std::int64_t across = (plan_.axes[a].extent - 1) * layout.stride[a];
      (across < 0 ? image.reach.lowest : image.reach.highest) += across;
    }
  }

  /// The least distance between neighbours in any image.
  int closest(int a) const {
    int least = INT32_MAX;
    for (const int pitch : pitch_[a]) least = pitch == 0 ? least : lesser(least, magnitude(pitch));
    return least;
  }

  void fill_slices(slice_plan<Images>& made, int most) {
    // Where nothing is folded, any axis will do for the runs, and the longest costs least.
    constexpr bool has_lines = Operands > Images;
    int along = -1;
    for (int a = 0; a < plan_.rank; ++a) {
      if (size_[a] == 1) continue;
      if (has_lines ? along < 0 && plan_.axes[a].is_folded : along < 0 || size_[a] > size_[along])
        along = a;
    }
    made.run_items = along < 0 ? box_number{} : size_of(along);
    made.stride = along < 0 ? array<int, Images>{} : pitch_[along];
    made.run_count = {};

    axis_list across;
    for (int a = 0; a < plan_.rank; ++a) {
      if (size_[a] == 1 || a == along) continue;
      if (plan_.axes[a].is_folded) {
        const box_number size = size_of(a);
        made.run_count = {made.runs.count * size.usual, made.runs.count * size.last, size.axis};
        made.runs.then(size, stride_of(a));
      } else {
        across.insert(a, has_lines ? stride_of(a).offset : closest(a));
      }
    }
    for (int k = 0; k < across.count; ++k)
      made.lines.then(size_of(across.axes[k]), stride_of(across.axes[k]));
    made.by_lines = small_divisor(made.lines.count);

    const int room = greater(most / made.lines.count, 1);
    if constexpr (has_lines) {
      made.has_pieces_fastest =
          along >= 0 && (across.count == 0 || closest(along) < closest(across.axes[0]));
      cut_in_order(made, room);
    } else {
      interleave(made, room);
    }
  }

  /// A slice is a stretch of its line.
  static void cut_in_order(slice_plan<Images>& made, int room) {
    const int items = made.run_items.usual;
    made.slice_runs = ceil_div(made.runs.count, room);
    const int shortest = greater(ceil_div(items, greater(room / made.runs.count, 1)), lesser(items, 8));
    const auto conflicts = [&](int piece_items) {
      int sum = 0;
      for (const int stride : made.stride) sum += bank_conflicts(piece_items * stride);
      return sum;
    };
    int best = shortest;
    if (made.has_pieces_fastest || made.lines.count < 32) {
      for (int longer = best + 1; longer <= lesser(items - 1, shortest + lesser(shortest / 4 + 1, 7)); ++longer) {
        if (conflicts(longer) < conflicts(best)) best = longer;
      }
    }
    made.piece_step = made.piece_items = best;
    made.item_step = small_divisor(1);
    made.pieces = small_divisor(ceil_div(items, best));
    made.slices = made.pieces.value * ceil_div(made.runs.count, made.slice_runs);
  }

  /// Neighbouring threads take neighbouring items. With four of them along the runs and eight
  /// across, no two share a bank, whichever way an image lies.
  static void interleave(slice_plan<Images>& made, int room) {
    const int items = made.run_items.usual;
    made.slices = lesser(items, greater(room, items >= 64 ? 4 : 1));
    made.item_step = made.pieces = small_divisor(made.slices);
    made.piece_items = items;
    made.piece_step = made.slice_runs = 1;
    made.has_pieces_fastest = true;
  }

  /// Boxes that may share sectors of memory follow one another, so that the cache serves both.
  void fill_grid(box_grid<Operands>& grid) const {
    axis_list order;
    for (int a = 0; a < plan_.rank; ++a) {
      if (boxes_[a] == 1) continue;
      std::int64_t nearest = INT64_MAX / 4;
      for (int i = 0; i < Images; ++i)
        nearest = lesser(nearest, lesser<std::int64_t>(layouts_[i].apart(a), 1LL << 40) * size_[a]);
      order.insert(a, plan_.axes[a].is_folded ? 0
                      : nearest <= 4096       ? boxes_[a]
                                              : INT32_MAX + nearest);
    }
    for (int i = 0; i < Operands; ++i) grid.origin[i] = plan_.origin[i] * layouts_[i].access.spacing;
    for (; grid.rank < order.count; ++grid.rank) {
      const int a = order.axes[grid.rank];
      auto& made = grid.axes[grid.rank];
      made = {divisor(boxes_[a]), static_cast<unsigned>(boxes_[a]), 1U << a, {}};
      for (int i = 0; i < Operands; ++i) made.stride[i] = layouts_[i].stride[a] * size_[a];
    }
  }

  const tensor_plan<Operands>& plan_;
  array<image_layout, Operands> layouts_;
  box_sizes size_;
  array<std::int64_t, max_axes> boxes_;
  array<array<int, Images>, max_axes> pitch_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
