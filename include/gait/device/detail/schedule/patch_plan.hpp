#pragma once

#include "../policy/transpose.hpp"
#include "plane_axes.hpp"

// How planes are cut into patches, and where a patch's items lie in shared memory.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A patch has up to `columns` items along x, in each of up to `rows` along y.
struct patch {
  std::int64_t index; ///< Of its first item.
  int columns;
  int rows;
  int items_before; ///< In the plane, in the order of reading, up to a tile.
  int items_after;
};

/// In shared memory the items lie in the order in which they are written, in runs a `pitch` apart.
/// If the copy transposes, each tile's worth of runs is a slab, with `padding` after it: the lanes
/// that read a row then store to different banks.
template <class Policy>
class patch_plan {
  static constexpr int N = Policy::read_items;

public:
  patch_plan(const plane_part& part, int most_tiles)
      : x(part.x), y(part.y), tiles(most_tiles), reads_flat(part.reads_flat) {
    if (reads_flat) {
      choose_flat_size();
    } else {
      choose_size(part);
    }
    count_patches(part);

    // An axis on which memory descends is walked from its other end.
    for (axis* const walked : {&x, &y}) {
      if (!part.transposes || walked->stride > 0) continue;
      origin_ += (walked->extent - 1) * walked->step;
      walked->step = -walked->step;
    }
  }

  /// Blocks that follow one another are neighbours where they write, so that the cache joins the
  /// sectors which they share.
  __device__ __forceinline__ patch patch_of(std::int64_t block) const {
    const std::int64_t strip = by_patches_on_y_.quotient(block);
    const std::int64_t plane = by_patches_on_x_.quotient(strip);
    const std::int64_t row = (block - strip * patches_on_y_) * rows;
    const std::int64_t column = (strip - plane * patches_on_x_) * columns;
    return {origin_ + planes_.offset(plane) + column * x.step + row * y.step,
            valid_items(x.extent - column, columns), valid_items(y.extent - row, rows),
            valid_items(reads_flat ? row : column, N),
            valid_items(reads_flat ? y.extent - row - rows : x.extent - column - columns, N)};
  }

  axis x;
  axis y;
  std::int64_t blocks = 0;
  int columns = 0;
  int rows = 0;

  int tiles;
  int pitch = 0;
  int padding = 0;
  int read_lanes_log = 0;  ///< So many neighbouring threads read one row,
  int write_lanes_log = 0; ///< and so many write one run.
  bool is_dense = false;   ///< The runs of a patch continue one another, and are written as one.
  bool reads_flat;         ///< So do its rows, which are read as one.
  divisor by_rows;
  divisor by_columns;

private:
  static int log_to_cover(std::int64_t count, int most) {
    int log = 0;
    while ((1 << log) < lesser<std::int64_t>(count, most)) ++log;
    return log;
  }

  void choose_size(const plane_part& part) {
    constexpr int W = Policy::write_items;
    const int room = Policy::shared_items(tiles);
    const auto row_tiles = ceil_div<std::int64_t>(x.extent, N);

    // Runs of 256 bytes, or more if their ends share sectors, or if the plane has too few columns.
    constexpr int item_bytes = bytes_of<typename Policy::item>;
    const bool is_ragged =
        part.transposes && item_bytes < 4 && y.extent * item_bytes % sector_bytes != 0;
    read_lanes_log = log_to_cover(row_tiles, is_ragged ? 4 : 8);
    const int lanes = 1 << read_lanes_log;
    if (part.transposes && !is_ragged && lesser(x.extent, y.extent) >= 256)
      tiles = lesser(tiles, 4 * block_threads);
    const int usual_rows = lesser(items_within(is_ragged ? 512 : 256, item_bytes), tiles / lanes);
    const auto filling_rows =
        static_cast<int>(tiles / (lanes * ceil_div<std::int64_t>(row_tiles, lanes)));
    rows = valid_items(y.extent, greater(usual_rows, filling_rows) / W * W);
    by_rows = divisor(rows);

    is_dense = part.transposes && part.is_dense && rows == y.extent && rows % W != 0;
    pitch = is_dense || !part.transposes ? rows : ceil_div(rows, W) * W;
    padding = is_dense || !part.transposes ? 0 : W;
    const int groups = lesser(tiles / (lanes * rows), room / (lanes * (N * pitch + padding)));
    columns = groups * lanes * N;
    if (!part.transposes) pitch = columns;

    const int run = part.transposes ? rows * (is_dense ? columns : 1) : columns;
    write_lanes_log = log_to_cover(ceil_div(run, W), block_threads);
  }

  void choose_flat_size() {
    columns = static_cast<int>(x.extent);
    by_columns = divisor(columns);
    const int most = tiles * N / columns;
    rows = most - most % lesser(items_within(most, 1), skew_period); // Runs of whole lines.
    pitch = (rows / Policy::write_items + 1) * Policy::write_items;
    write_lanes_log = log_to_cover(
        ceil_div<std::int64_t>(lesser<std::int64_t>(rows, y.extent), Policy::write_items),
        block_threads);
  }

  void count_patches(const plane_part& part) {
    const axis& inner = x.step < y.step ? x : y;
    const axis& outer = x.step < y.step ? y : x;
    const std::int64_t inner_items = inner.step * inner.extent;
    planes_ = {{{part.batch, outer.step / inner_items, inner.step}},
               {{outer.step * outer.extent, inner_items, 1}}};
    patches_on_x_ = ceil_div<std::int64_t>(x.extent, columns);
    patches_on_y_ = ceil_div<std::int64_t>(y.extent, rows);
    by_patches_on_x_ = divisor(patches_on_x_);
    by_patches_on_y_ = divisor(patches_on_y_);
    blocks = planes_.size() * patches_on_x_ * patches_on_y_;
  }

  layout_shape<3> planes_; ///< The index at which each starts.
  std::int64_t origin_ = 0;
  std::int64_t patches_on_x_ = 0;
  std::int64_t patches_on_y_ = 0;
  divisor by_patches_on_x_;
  divisor by_patches_on_y_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
