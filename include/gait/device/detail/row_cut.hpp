#pragma once

#include "../../backend/warp.hpp"
#include "even_cut.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Visits leaves, and finds whether those that have rows all begin and end them together.
struct common_rows {
  template <class Layout>
  void operator()(const Layout& layout) {
    if constexpr (Layout::has_rows) {
      const row_shape& rows = layout.rows;
      const bool descend = rows.padding <= -2 * rows.width * bytes_of<typename Layout::item>;
      add(rows.width, layout.column, Layout::is_consecutive && (rows.padding >= 0 || descend));
      some_descend = some_descend || descend;
    }
  }

  template <class Base, class Shape, class Step>
  void operator()(const shaped_layout<Base, Shape, Step, true>& layout) {
    const Shape& shape = layout.walk.shape;
    add(shape.width(), shape.column(layout.walk.index), shape.stride() == 1);
  }

  void add(std::int64_t row_width, std::int64_t first_column, bool are_usable) {
    exist = exist && are_usable && (width == 0 || (width == row_width && column == first_column));
    width = row_width;
    column = first_column;
  }

  /// Whether `count` items in tiles of `items` leave a `row_cut` with few that are loose.
  bool suit(std::int64_t count, int items) const {
    return exist && width >= 2 * items &&
           count >= greater<std::int64_t>(64 * items, some_descend ? 8 * width : 0);
  }

  bool exist = true;
  bool some_descend = false;
  std::int64_t width = 0;
  std::int64_t column = 0; ///< Of the first item.
};

/// Tiles that start in the same columns of every row, and so move as through pointers. The gap from
/// a row's last tile to the next row's first is loose.
template <int N, int Stride>
class row_cut {
public:
  static constexpr int items = N;
  static constexpr bool has_few_loose = false;

  struct place {
    std::int64_t index;
    within_row by;
    std::int64_t in_row; ///< How many tiles its row has before it.
  };

  /// For `rows` that suit the count. The first row's tiles start `skew` items before multiples of
  /// `N`.
  row_cut(std::int64_t count, const common_rows& rows, int skew = 0) {
    const std::int64_t lead = (rows.column + skew_period - skew) % N;
    row_tiles_ = (rows.width - lead) / N;
    gap_ = rows.width - row_tiles_ * N;
    origin_ = lead - rows.column;
    by_row_tiles_ = divisor(row_tiles_);
    by_gap_ = divisor(greater<std::int64_t>(gap_, 1));
    stride_rows_ = Stride / row_tiles_;
    stride_tiles_ = Stride % row_tiles_;

    // Where rows descend, the first and the last are the two with an end that nothing lies beyond.
    const std::int64_t first_row = rows.some_descend ? rows.width - rows.column : 0;
    const std::int64_t last_row =
        rows.some_descend ? (rows.column + count - 1) % rows.width + 1 : 0;
    first_ = line_tiles * ceil_div(tiles_before(greater<std::int64_t>(first_row, N)), line_tiles);
    tiles = tiles_before(count - greater<std::int64_t>(last_row, N) - N + 1) - first_;
    loose = count - tiles * N;

    const std::int64_t row = first_ / row_tiles_;
    head_ = origin_ + first_ * N + row * gap_;
    first_gap_ = origin_ + row * rows.width + row_tiles_ * N;
    in_gaps_ = ((first_ + tiles - 1) / row_tiles_ - row) * gap_;
  }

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
    return tile.in_row >= lane && tile.in_row - lane + backend::warp_size() <= row_tiles_;
  }

  __device__ std::int64_t loose_index(std::int64_t i) const {
    const std::int64_t past_head = i - head_;
    if (past_head < 0) return i;
    if (past_head >= in_gaps_) return i + tiles * N;
    return first_gap_ + past_head + by_gap_.quotient(past_head) * row_tiles_ * N;
  }

  std::int64_t tiles;
  std::int64_t loose;

private:
  /// Leaving out a multiple of so many keeps the edges of warps off the middle of sectors.
  static constexpr std::int64_t line_tiles = 8;

  __device__ place place_of(std::int64_t tile) const {
    const std::int64_t number = first_ + tile;
    const std::int64_t row = by_row_tiles_.quotient(number);
    return {origin_ + number * N + row * gap_, {{}, row}, number - row * row_tiles_};
  }

  /// The place `Stride` tiles further on, which takes no division.
  __device__ place after(const place& tile) const {
    const bool carries = tile.in_row + stride_tiles_ >= row_tiles_;
    const int rows = static_cast<int>(stride_rows_) + (carries ? 1 : 0);
    return {tile.index + (Stride * N + rows * static_cast<int>(gap_)),
            {{}, tile.by.rows + rows},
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

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
