#pragma once

#include "window_parts.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Index>
struct index_range {
  Index begin;
  Index end;
};

/// How far `to` lies after `from`, but at most `limit`. One that lies before is that far too, if
/// `from + limit` is an `Index`.
template <class Index>
__device__ __forceinline__ int distance_up_to(Index from, Index to, int limit) {
  using distance = std::make_unsigned_t<Index>;
  return static_cast<int>(lesser<distance>(static_cast<distance>(to) - static_cast<distance>(from),
                                           static_cast<unsigned>(limit)));
}

/// Consecutive items that a gang has read as tiles, of which each lane can then fold any part.
template <class In, class T, class Op>
class window {
  using staged = std::conditional_t<sizeof(value_t<In>) < sizeof(T), value_t<In>, T>;

public:
  static constexpr int tile_items = staged_items<In, staged>();

  /// A lane loads so many at once: a power of two, of which the stage holds at most 64 bytes.
  static constexpr int group_tiles =
      lesser(items_within(tiles_in_flight<In, tile_items>(32), 1),
             items_within(64, greater(bytes_of<array<staged, tile_items>>, bytes_of<T>)));
  static constexpr int max_items = gang_size * group_tiles * tile_items;

  /// The bytes of memory that an item takes.
  static constexpr int traffic = greater(source_t<In>::leaves().traffic, 1);

  /// Windows start at multiples of this, and so at a sector of aligned memory.
  static constexpr int alignment = 2 * tile_items;

  using parts = std::conditional_t<is_integer_sum<Op, T> && std::is_integral_v<staged>,
                                   summed_parts<staged, tile_items, group_tiles, T>,
                                   folded_parts<staged, tile_items, group_tiles, T, Op>>;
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

    backend::sync_gang();
    if (before - lead < tile_items || inner <= lead) {
      first = wanted.begin;
      size = lesser(length, gang_size);
      read_loose_items();
    } else {
      first = wanted.begin - static_cast<Index>(lead);
      size = lesser(lesser(lead + length, inner), max_items);
      const bool is_one_part = lead == 0 && size == max_items &&
                               detail::distance_up_to(wanted.begin, one_part_end, horizon) >= size;
      grain_ = is_one_part ? grain::whole : by_tiles ? grain::tiles : grain::items;
      read_tiles();
    }
    backend::sync_gang();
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
  __device__ __forceinline__ void read_loose_items() {
    grain_ = grain::loose_items;
    const In item = detail::advanced(in_, first + lesser(lane_in_gang(), size - 1));
    parts_.put_loose(detail::read_tile<1>(item, false));
  }

  __device__ __forceinline__ void read_tiles() {
    const int lane = lane_in_gang();
    const int last = quotient<tile_items>(size - 1);
    const auto source = detail::moved(detail::lower<use::reading>(in_), first);
    const auto fetch = [&](int k) {
      const int tile = lesser(lane + k * gang_size, last); // No branch, so that the loads overlap.
      return detail::moved(source, tile * tile_items).template fetch<tile_items>(true);
    };
    auto pending = detail::make_array<decltype(fetch(0)), group_tiles>(fetch);
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < group_tiles; ++k) parts_.put(lane + k * gang_size, pending[k](), grain_);
    backend::sync_gang();
    parts_.join(grain_);
  }

  const In& in_;
  parts parts_;
  grain grain_ = grain::loose_items;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
