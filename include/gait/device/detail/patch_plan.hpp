#pragma once

#include "plane_axes.hpp"
#include "stage.hpp"

// How planes are cut into patches, and where a patch's items lie in shared memory.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out>
struct patch_shape {
  using item = value_t<In>;
  static constexpr int read_items =
      lesser(source_t<In>::leaves().tile_items, items_within(128, bytes_of<item>));
  static constexpr int write_items = map_items<const item*, Out>();

  static constexpr int tile_bytes = read_items * bytes_of<item>;
  static constexpr int most_tiles =
      lesser((bytes_of<item> < 4 ? 8 : 4) * block_threads, items_within(32 << 10, tile_bytes));

  /// The most tiles that a block reads. Memory is busy only if some blocks read while others write,
  /// so each has about a quarter of a multiprocessor's shared memory at most.
  static int tiles_on(backend::device_size device) {
    return clamp(items_within(device.shared_bytes / 4, tile_bytes), block_threads, most_tiles);
  }

  /// Room for so many tiles, and for the padding.
  static constexpr int stage_items(int tiles) { return tiles * read_items + 64 * write_items; }

  /// How many tiles of a node a thread reads at once.
  template <class Node>
  GAIT_HOST_DEVICE static constexpr int in_flight() {
    constexpr profile leaves = Node::leaves();
    return lesser(most_tiles / block_threads,
                  leaves.may_be_sparse ? 2
                                       : items_within(64, greater(read_items * leaves.traffic, 1)));
  }
};

/// A patch has up to `columns` items along x, in each of up to `rows` along y.
struct patch {
  std::int64_t index; ///< Of its first item.
  int columns;
  int rows;
  int items_before; ///< In the plane, in the order of reading, up to a tile.
  int items_after;
};

/// In shared memory the items lie in the order in which they are written, in runs a `pitch` apart.
/// If the copy turns, each tile's worth of runs is a slab, with `padding` after it: the lanes that
/// read a row then store to different banks.
template <class Shape>
class patch_plan {
  static constexpr int N = Shape::read_items;

public:
  patch_plan(const plane_part& part, int most_tiles)
      : x(part.x), y(part.y), tiles(most_tiles), reads_flat(part.reads_flat) {
    if (reads_flat) {
      choose_flat_size();
    } else if (y.stride == 0) {
      choose_broadcast_size();
    } else {
      choose_size(part);
    }
    count_patches(part);

    // An axis on which memory descends is walked from its other end.
    for (axis* const walked : {&x, &y}) {
      if (!part.turns || walked->stride > 0) continue;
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
  int read_rows = 0; ///< The same, or 1 of a broadcast.
  int tiles;
  int pitch = 0;
  int padding = 0;
  int read_lanes_log = 0;  ///< So many neighbouring threads read one row,
  int write_lanes_log = 0; ///< and so many write one run.
  bool is_dense = false;   ///< The runs of a patch continue one another, and are written as one.
  bool reads_flat;         ///< So do its rows, which are read as one.
  divisor by_read_rows;
  divisor by_columns;

private:
  static int log_to_cover(std::int64_t count, int most) {
    int log = 0;
    while ((1 << log) < lesser<std::int64_t>(count, most)) ++log;
    return log;
  }

  void choose_size(const plane_part& part) {
    constexpr int W = Shape::write_items;
    const int room = Shape::stage_items(tiles);
    const auto row_tiles = ceil_div<std::int64_t>(x.extent, N);

    // Runs of 256 bytes, or more if their ends share sectors, or if the plane has too few columns.
    constexpr int item_bytes = bytes_of<typename Shape::item>;
    const bool is_ragged =
        part.turns && item_bytes < 4 && y.extent * item_bytes % sector_bytes != 0;
    read_lanes_log = log_to_cover(row_tiles, is_ragged ? 4 : 8);
    const int lanes = 1 << read_lanes_log;
    if (part.turns && !is_ragged && lesser(x.extent, y.extent) >= 256)
      tiles = lesser(tiles, 4 * block_threads);
    const int usual_rows = lesser(items_within(is_ragged ? 512 : 256, item_bytes), tiles / lanes);
    const auto filling_rows =
        static_cast<int>(tiles / (lanes * ceil_div<std::int64_t>(row_tiles, lanes)));
    read_rows = rows = valid_items(y.extent, greater(usual_rows, filling_rows) / W * W);
    by_read_rows = divisor(rows);

    is_dense = part.turns && part.is_dense && rows == y.extent && rows % W != 0;
    pitch = is_dense || !part.turns ? rows : ceil_div(rows, W) * W;
    padding = is_dense || !part.turns ? 0 : W;
    const int groups = lesser(tiles / (lanes * rows), room / (lanes * (N * pitch + padding)));
    columns = groups * lanes * N;
    if (!part.turns) pitch = columns;

    const int run = part.turns ? rows * (is_dense ? columns : 1) : columns;
    write_lanes_log = log_to_cover(ceil_div(run, W), block_threads);
  }

  void choose_flat_size() {
    columns = static_cast<int>(x.extent);
    by_columns = divisor(columns);
    const int most = tiles * N / columns;
    rows = most - most % lesser(items_within(most, 1), skew_period); // Runs of whole lines.
    pitch = (rows / Shape::write_items + 1) * Shape::write_items;
    write_lanes_log = log_to_cover(
        ceil_div<std::int64_t>(lesser<std::int64_t>(rows, y.extent), Shape::write_items),
        block_threads);
  }

  /// Each gang writes whole runs, and the block about 64 KiB. Four gangs share a long run of
  /// large items, and then half as much is quicker.
  void choose_broadcast_size() {
    tiles = lesser(tiles, 2 * block_threads);
    const auto row_tiles = ceil_div<std::int64_t>(x.extent, N);
    columns = N * static_cast<int>(ceil_div(row_tiles, ceil_div<std::int64_t>(row_tiles, tiles)));

    constexpr int item_bytes = bytes_of<typename Shape::item>;
    const bool shares_runs = item_bytes >= 4 && columns > N * block_threads;
    const int lanes = (shares_runs ? 4 : 1) * gang_size;
    rows = greater(items_within((shares_runs ? 32 : 64) << 10, columns * item_bytes),
                   block_threads / lanes);
    read_rows = 1;
    write_lanes_log = log_to_cover(lanes, lanes);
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
