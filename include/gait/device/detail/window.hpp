#pragma once

#include "window_parts.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

struct index_range {
  std::int64_t begin;
  std::int64_t end;
};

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
  __device__ __forceinline__ void move_to(index_range wanted, index_range readable,
                                          std::int64_t one_part_end, bool by_tiles = false) {
    backend::sync_gang();
    const std::int64_t first_inner = (readable.begin + 2 * tile_items - 1) & -tile_items;
    const std::int64_t inner_end = (readable.end - tile_items) & -tile_items;
    if (wanted.begin < first_inner || wanted.begin >= inner_end) {
      read_loose_items(wanted);
    } else {
      first = greater(wanted.begin & -alignment, first_inner);
      size = valid_items(lesser(wanted.end, inner_end) - first, max_items);
      const bool is_one_part =
          wanted.begin == first && size == max_items && one_part_end >= first + size;
      grain_ = is_one_part ? grain::whole : by_tiles ? grain::tiles : grain::items;
      read_tiles();
    }
    backend::sync_gang();
  }

  /// Whether it can fold the first of some items, and the others up to its own end.
  __device__ __forceinline__ bool can_fold(index_range part) const {
    if (grain_ == grain::whole) return part.begin == first && part.end >= first + size;
    return part.begin < part.end && part.begin >= first && part.begin < first + size;
  }

  /// The fold of at least one item from `position`, which it moves past them.
  __device__ __forceinline__ T take_first(std::int64_t& position) const {
    const auto index = static_cast<int>(position - first);
    position += grain_ == grain::whole ? size : grain_ == grain::tiles ? tile_items : 1;
    return parts_.of_one(index, static_cast<int>(position - first), grain_);
  }

  /// `value`, and then the items from `begin` to `end`, counted from `first`.
  __device__ __forceinline__ T fold(T value, int begin, int end) const {
    return parts_.fold(value, begin, end, grain_);
  }

  std::int64_t first = 0;
  int size = 0;

private:
  /// A tile's words may overhang it, so the ends of the range are read an item a lane.
  __device__ __forceinline__ void read_loose_items(index_range wanted) {
    first = wanted.begin;
    size = valid_items(wanted.end - first, gang_size);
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

} // namespace gait::detail
#endif
