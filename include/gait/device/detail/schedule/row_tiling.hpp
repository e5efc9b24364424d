#pragma once

#include "flat_tiling.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Visits leaves, and finds whether those that have rows all begin and end them together.
struct common_rows {
  template <class Layout>
  void operator()([[maybe_unused]] const Layout& layout) {
    if constexpr (Layout::has_rows) {
      const auto& shape = layout.walk.shape;
      const std::int64_t first_column = shape.column(layout.walk.index);
      exist = exist && shape.stride() == 1 &&
              (how == use::writing || shape.lets_words_overhang({}, true)) &&
              (width == 0 || (width == shape.width() && column == first_column));
      width = shape.width();
      column = first_column;
    }
  }

  /// Whether `count` items in tiles of `items` leave a `row_tiling` with few edge items.
  bool suit(std::int64_t count, int items) const {
    return exist && width >= 2 * items && count >= 64 * items;
  }

  use how;
  bool exist = true;
  std::int64_t width = 0;
  std::int64_t column = 0; ///< Of the first item.
};

/// Tiles that start in the same columns of every row, and so move as through pointers. The gap from
/// a row's last tile to the next row's first is edge items.
template <int N, int Stride>
class row_tiling {
public:
  using count_type = std::int64_t;
  static constexpr int items = N;

  struct place {
    std::int64_t index;
    within_row by;
    std::int64_t in_row; ///< How many tiles its row has before it.
  };

  /// For `rows` that suit the count. The first row's tiles start `skew` items before multiples of
  /// `N`.
  row_tiling(std::int64_t count, const common_rows& rows, int skew) {
    const std::int64_t lead = (rows.column + skew_period - skew) % N;
    row_tiles_ = (rows.width - lead) / N;
    gap_ = rows.width - row_tiles_ * N;
    origin_ = lead - rows.column;
    by_row_tiles_ = divisor(row_tiles_);
    by_gap_ = divisor(greater<std::int64_t>(gap_, 1));
    stride_rows_ = Stride / row_tiles_;
    stride_tiles_ = Stride % row_tiles_;

    first_ = line_tiles * ceil_div(tiles_before(N), line_tiles);
    tiles = tiles_before(count - 2 * N + 1) - first_;
    edge_items = count - tiles * N;

    const std::int64_t row = first_ / row_tiles_;
    head_ = origin_ + first_ * N + row * gap_;
    first_gap_ = origin_ + row * rows.width + row_tiles_ * N;
    in_gaps_ = ((first_ + tiles - 1) / row_tiles_ - row) * gap_;
  }

  __device__ __forceinline__ const row_tiling& on_device() const { return *this; }

  template <int Count>
  __device__ __forceinline__ array<place, Count> places(tile_batch<Stride> batch) const {
    place tile = place_of(batch.first + batch.stand_in());
    return detail::make_array<place, Count>([&](int k) {
      const place next = after(tile);
      if (k > 0 && batch.has(k)) tile = next;
      return tile;
    });
  }

  template <class Node>
  __device__ __forceinline__ static Node origin_of(const Node& node, tile_batch<Stride> /*batch*/) {
    return node;
  }

  __device__ bool are_adjacent(const place& tile, int lane) const {
    return tile.in_row >= lane && tile.in_row - lane + warp_lanes <= row_tiles_;
  }

  __device__ std::int64_t edge_index(std::int64_t i) const {
    const std::int64_t past_head = i - head_;
    if (past_head < 0) return i;
    if (past_head >= in_gaps_) return i + tiles * N;
    return first_gap_ + past_head + by_gap_.quotient(past_head) * row_tiles_ * N;
  }

  std::int64_t tiles;
  std::int64_t edge_items;

private:
  /// Leaving out a multiple of so many keeps the edges of warps off the middle of sectors.
  static constexpr std::int64_t line_tiles = 8;

  __device__ place place_of(std::int64_t tile) const {
    const std::int64_t number = first_ + tile;
    const std::int64_t row = by_row_tiles_.quotient(number);
    return {origin_ + number * N + row * gap_, {}, number - row * row_tiles_};
  }

  /// The place `Stride` tiles further on, which takes no division.
  __device__ place after(const place& tile) const {
    const bool carries = tile.in_row + stride_tiles_ >= row_tiles_;
    const int rows = static_cast<int>(stride_rows_) + (carries ? 1 : 0);
    return {tile.index + (Stride * N + rows * static_cast<int>(gap_)),
            {},
            tile.in_row + stride_tiles_ - (carries ? row_tiles_ : 0)};
  }

  /// How many tiles, from the start of the first row, start before an `index` of at least `N`.
  std::int64_t tiles_before(std::int64_t index) const {
    const std::int64_t width = row_tiles_ * N + gap_;
    const auto in_last_row = ceil_div<std::int64_t>((index - origin_) % width, N);
    return (index - origin_) / width * row_tiles_ + lesser(in_last_row, row_tiles_);
  }

  std::int64_t row_tiles_;
  std::int64_t gap_;
  std::int64_t origin_; ///< The index of the first row's first tile, which may be before the range.
  std::int64_t first_;  ///< How many tiles from there are not inner.
  std::int64_t head_;
  std::int64_t first_gap_;
  std::int64_t in_gaps_;
  std::int64_t stride_rows_;
  std::int64_t stride_tiles_;
  divisor by_row_tiles_;
  divisor by_gap_;
};

/// Calls `run` with the tiling that suits `count` items of a node, which start at that skew.
template <int N, int Stride, use Use, class Node, class Count, class Run>
status_t with_tiling([[maybe_unused]] const Node& node, const Count& count, int skew, Run run) {
  if constexpr (N > 1 && Node::leaves().has_rows && !is_on_device<Count>) {
    common_rows rows{Use};
    node.visit_memory(rows);
    if (rows.suit(count, N)) return run(row_tiling<N, Stride>(count, rows, skew));
  }
  return run(flat_tiling_for<N, Stride, Count>(count, skew));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
