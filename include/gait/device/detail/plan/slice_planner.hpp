#pragma once

#include "image_layout.hpp"

// How the threads of a block share the items of a box, so that few lanes share a bank.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// If there are more `Operands` than `Images`, the last numbers the lines.
template <int Images, int Operands>
class slice_planner {
  static constexpr bool has_lines = Operands > Images;
  static constexpr int threads = box_tuning::threads;

public:
  slice_planner(const box_shape& shape, const array<image_layout, Operands>& layouts,
                const array<image_pitches, Images>& pitches)
      : shape_(shape), layouts_(layouts), pitches_(pitches) {
    for (int a = 0; a < shape.rank; ++a) {
      if (shape[a].size == 1) continue;
      if (shape[a].is_folded) {
        folded_.insert(a);
      } else {
        // A fold writes its results straight to memory, so its lanes follow the lines' numbers.
        kept_.insert(a, static_cast<std::uint64_t>(has_lines ? stride_on(a).offset : closest(a)));
        lines_ *= shape[a].size;
      }
    }
  }

  /// Up to `most` slices can be joined. Only an agent that has no output image `may_fuse`.
  void fill(slice_plan<Images>& made, int most, bool may_fuse) const {
    const int fastest = has_lines ? folded_[0] : kept_[0];
    made.has_neighbours = fastest >= 0 && fills_cells(fastest);
    made.goes_across = !made.has_neighbours && shape_.boxes(true) == 1 &&
                       (fastest < 0 || !has_lines || lines_ >= box_tuning::short_lines * threads);
    const bool fuses =
        may_fuse && !made.goes_across && !made.has_neighbours && folded_.count > 1 &&
        shape_[fastest].size < lesser(shape_[folded_[1]].size, box_tuning::fused_items);
    made.fused_items = fuses ? shape_[fastest].size : 1;
    made.fused_stride = stride_on(fuses ? fastest : -1).image;

    const int along = made.goes_across ? kept_.longest(shape_) : fuses ? folded_[1] : fastest;
    count_axes(made, along, fuses ? fastest : -1);
    const box_place<Images> stride = stride_on(along);
    if (made.goes_across) {
      interleave(made, stride);
    } else {
      made.has_pieces_fastest =
          fastest >= 0 && (kept_.count == 0 || closest(fastest) <= closest(kept_[0]));
      cut_in_order(made, stride, greater((has_lines ? most : threads) / made.lines.count, 1));
    }
    made.fast = small_divisor(made.has_pieces_fastest ? made.pieces : made.lines.count);
    made.slow = small_divisor(made.has_pieces_fastest ? made.lines.count : made.pieces);
    made.piece_stride = {};
    made.piece_stride.advance(stride, made.piece_step);
    made.line_stride = stride.offset * made.item_step.value;
    for (int i = 0; i < Images; ++i) {
      for (int k = 0; k <= max_batch; ++k)
        made.after[i][k] = k * made.item_step.value * stride.image[i];
    }
  }

private:
  /// Of an axis, or of none if it is -1.
  box_place<Images> stride_on(int a) const {
    box_place<Images> stride{};
    for (int i = 0; a >= 0 && i < Images; ++i) stride.image[i] = pitches_[i][a];
    if (a >= 0 && has_lines) stride.offset = layouts_[Operands - 1].stride[a];
    return stride;
  }

  /// The least distance between neighbours in any image.
  int closest(int a) const {
    int least = INT32_MAX;
    for (const image_pitches& pitch : pitches_)
      least = pitch[a] == 0 ? least : lesser(least, magnitude(pitch[a]));
    return least;
  }

  /// Whether many narrow items follow one another on an axis, in every image.
  bool fills_cells(int a) const {
    for (int i = 0; i < Images; ++i) {
      if (pitches_[i][a] != layouts_[i].access.item_bytes) return false;
    }
    return pitches_[0][a] <= 2 && shape_[a].size * pitches_[0][a] >= box_tuning::cell_run_bytes;
  }

  void count_axes(slice_plan<Images>& made, int along, int fused) const {
    made.run_items = along < 0 ? box_number{} : shape_.size_on(along);
    made.run_count = {};
    for (const int a : folded_) {
      if (a == along || a == fused) continue;
      const box_number size = shape_.size_on(a); // Only the last of these can be short.
      made.run_count = {made.runs.count * size.usual, made.runs.count * size.last, size.axis};
      made.runs.then(size, stride_on(a));
    }
    for (const int a : kept_) {
      if (a != along) made.lines.then(shape_.size_on(a), stride_on(a));
    }
  }

  /// Into up to `room` stretches of each line.
  static void cut_in_order(slice_plan<Images>& made, const box_place<Images>& stride, int room) {
    const int items = made.run_items.usual;
    const int pieces = greater(room / made.runs.count, 1);
    const int shortest = greater(ceil_div(items, pieces), lesser(items, max_batch));
    const auto conflicts = [&](int piece_items) {
      int sum = 0;
      for (const int bytes : stride.image) sum += bank_conflicts(piece_items * bytes);
      return sum;
    };
    int best = shortest;
    if (made.has_pieces_fastest || made.lines.count < min_warp_lanes) {
      const int longest = lesser(items - 1, shortest + lesser(shortest / 4 + 1, 7));
      for (int longer = best + 1; longer <= longest; ++longer) {
        if (conflicts(longer) < conflicts(best)) best = longer;
      }
    }
    made.piece_step = made.piece_items = best;
    made.pieces = ceil_div(items, best);
    made.slice_runs = ceil_div(made.runs.count, room);
    made.slices = made.pieces * ceil_div(made.runs.count, made.slice_runs);
  }

  /// Neighbouring pieces have neighbouring items. In a copy, four lanes along the runs and eight
  /// across share no bank, whichever way an image lies. Otherwise a warp has neighbouring lines.
  static void interleave(slice_plan<Images>& made, const box_place<Images>& stride) {
    const int items = made.run_items.usual;
    made.has_pieces_fastest = stride.offset <= 1;
    const int least = !has_lines                ? (items < 64 ? 1 : 4)
                      : made.has_pieces_fastest ? min_warp_lanes
                                                : 1;
    made.slices = made.pieces = lesser(items, greater(threads / made.lines.count, least));
    made.item_step = small_divisor(made.pieces);
    made.piece_items = items;
    made.piece_step = 1;
    made.slice_runs = made.runs.count;
  }

  const box_shape& shape_;
  const array<image_layout, Operands>& layouts_;
  const array<image_pitches, Images>& pitches_;
  axis_list kept_;
  axis_list folded_;
  int lines_ = 1;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
