#pragma once

#include "in_flight.hpp"
#include "window_parts.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// How far `to` lies after `from`, but at most `limit`. One that lies before is that far too, if
/// `from + limit` is an `Index`.
template <class Index>
__device__ __forceinline__ int distance_up_to(Index from, Index to, int limit) {
  using distance = std::make_unsigned_t<Index>;
  return static_cast<int>(lesser<distance>(static_cast<distance>(to) - static_cast<distance>(from),
                                           static_cast<unsigned>(limit)));
}

/// Windows start at multiples of this, and so at a sector of aligned memory.
GAIT_HOST_DEVICE constexpr int window_alignment(int tile_items) { return 2 * tile_items; }

/// Consecutive items that a warp has read as tiles, of which each lane can then fold any part.
/// A lane loads `Policy::tiles` at once, of `Policy::items`, and holds them as `Policy::held`.
template <class In, class T, class Op, class Policy>
class window {
  using held = typename Policy::held;

public:
  static constexpr int tile_items = Policy::items;
  static constexpr int group_tiles = Policy::tiles;
  static constexpr int max_items = warp_lanes * group_tiles * tile_items;

  static constexpr int alignment = window_alignment(tile_items);

  using parts = std::conditional_t<is_integer_sum<Op, T> && std::is_integral_v<held>,
                                   summed_parts<held, tile_items, group_tiles, T>,
                                   folded_parts<held, tile_items, group_tiles, T, Op>>;
  using room = typename parts::room;

  __device__ __forceinline__ window(const In& in, folder<T, Op>& fold, room& shared, const T& any)
      : in_(in), parts_(shared, fold, any) {}

  /// Moves to some of the `wanted` items, from the first on. It reads none that is not `readable`.
  /// Up to `one_part_end`, they will be folded together, and after it `by_tiles` or by items.
  template <class Index>
  __device__ __forceinline__ void move_to(index_range<Index> wanted, index_range<Index> readable,
                                          Index one_part_end, bool by_tiles = false) {
    constexpr int horizon = max_items + alignment;
    const int before = detail::distance_up_to(readable.begin, wanted.begin, horizon);
    const int after = detail::distance_up_to(wanted.begin, readable.end, horizon);
    const int length = detail::distance_up_to(wanted.begin, wanted.end, horizon);

    // It starts `lead` items early, and must leave a readable tile on each side.
    auto lead = static_cast<int>(wanted.begin & (alignment - 1));
    if (before - lead < tile_items) lead &= tile_items - 1;
    const int inner = (lead + after - tile_items) & -tile_items;

    backend::sync_warp();
    if (before - lead < tile_items || inner <= lead) {
      first = wanted.begin;
      size = lesser(length, warp_lanes);
      read_edge_items();
    } else {
      first = wanted.begin - static_cast<Index>(lead);
      size = lesser(lesser(lead + length, inner), max_items);
      const bool is_one_part = lead == 0 && size == max_items &&
                               detail::distance_up_to(wanted.begin, one_part_end, horizon) >= size;
      grain_ = is_one_part ? grain::whole : by_tiles ? grain::tiles : grain::items;
      read_tiles();
      backend::sync_warp();
      parts_.join(grain_);
    }
    backend::sync_warp();
  }

  /// If it has the first items of `part`, folds them into `value` and takes them off the part.
  template <class Index>
  __device__ __forceinline__ void take(T& value, index_range<Index>& part) const {
    const auto start = static_cast<Index>(first);
    const int begin = detail::distance_up_to(start, part.begin, size);
    const int end = detail::distance_up_to(start, part.end, size);
    if (part.begin >= part.end || end - begin < (grain_ == grain::whole ? size : 1)) return;
    value = fold(value, begin, end);
    part.begin = start + static_cast<Index>(end);
  }

  /// The fold of at least one item from `position`, which it moves past them.
  template <class Index>
  __device__ __forceinline__ T take_first(Index& position) const {
    const auto begin = static_cast<int>(position - first);
    const int count = grain_ == grain::whole ? size : grain_ == grain::tiles ? tile_items : 1;
    position += static_cast<Index>(count);
    return parts_.of_one(begin, begin + count, grain_);
  }

  /// `value`, and then the items from `begin` to `end`, counted from `first`.
  __device__ __forceinline__ T fold(T value, int begin, int end) const {
    return parts_.fold(value, begin, end, grain_);
  }

  std::int64_t first = 0;
  int size = 0;

private:
  /// A tile's words may overhang it, so the ends of the range are read an item a lane.
  __device__ __forceinline__ void read_edge_items() {
    grain_ = grain::edge_items;
    const In item = detail::advanced(in_, first + lesser(lane_in_warp(), size - 1));
    parts_.put_edge_item(detail::read_tile<1>(item, false));
  }

  /// Within one row of each shape, no tile has to be located.
  __device__ __forceinline__ void read_tiles() {
    const int tiles = quotient<tile_items>(size + tile_items - 1);
    const auto source = detail::moved(detail::lower<use::reading>(in_), first);
    if constexpr (!std::is_same_v<sliced_t<source_t<In>, within_row>, source_t<In>>) {
      if (source.is_one_run(tiles * tile_items))
        return read_tiles(source.slice(0, within_row{}), tiles);
    }
    read_tiles(source, tiles);
  }

  template <class Node>
  __device__ __forceinline__ void read_tiles(const Node& source, int tiles) const {
    constexpr int at_once = Policy::tiles_at_once;
    GAIT_DETAIL_NO_UNROLL
    for (int tile = lane_in_warp(); tile < group_tiles * warp_lanes; tile += at_once * warp_lanes) {
      auto pending = detail::fetch_tiles<at_once, tile_items>(source, tile, warp_lanes, tiles - 1);
      detail::finish_each(pending, at_once, [&](int k, const auto& items) {
        parts_.put(tile + k * warp_lanes, items, grain_);
      });
      if (at_once == group_tiles) break;
    }
  }

  const In& in_;
  parts parts_;
  grain grain_ = grain::edge_items;
};

} // namespace gait::detail
#endif
