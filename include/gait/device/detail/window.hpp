#pragma once

#include "../../detail/fold.hpp"
#include "stage.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

struct index_range {
  std::int64_t begin;
  std::int64_t end;
};

/// Consecutive items that a gang has read as tiles, of which each lane can then fold any part.
/// Beside the items, shared memory has the fold of each tile, and of each group of tiles.
template <class In, class T, class Op>
class window {
  using staged = std::conditional_t<sizeof(value_t<In>) < sizeof(T), value_t<In>, T>;

public:
  static constexpr int tile_items = staged_items<In, staged>();

  /// A lane loads so many at once: a power of two, of which the stage holds at most 64 bytes.
  static constexpr int group_tiles =
      lesser(items_within(tiles_in_flight<In, tile_items>(32), 1),
             items_within(64, greater(bytes_of<array<staged, tile_items>>, bytes_of<T>)));
  static constexpr int tiles = gang_size * group_tiles;
  static constexpr int max_items = tiles * tile_items;

  /// Windows start at multiples of this, and so at a sector of aligned memory.
  static constexpr int alignment = 2 * tile_items;

  struct room {
    stage_room<staged, tile_items == 1 ? 1 : max_items> items;
    stage_room<T, tiles> of_tile;
    stage_room<T, group_tiles == 1 ? 1 : gang_size> of_group;
  };

  __device__ __forceinline__ window(const In& in, folder<T, Op>& fold, room& shared, const T& any)
      : in_(in), fold_(fold), shared_(shared), whole_(any) {}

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
    if (grain_ == grain::whole) return whole_;
    if (grain_ == grain::tiles) return (*shared_.of_tile)[quotient(index, tile_items)];
    return static_cast<T>(items()[index]);
  }

  /// `value`, and then the items from `begin` to `end`, counted from `first`.
  __device__ __forceinline__ T fold(T value, int begin, int end) const {
    if (grain_ == grain::whole) return begin < end ? fold_(value, whole_) : value;
    int tile = ceil_quotient(begin, tile_items);
    const int tile_end = grain_ == grain::loose_items ? 0 : quotient(end, tile_items);
    if (tile < tile_end) {
      value = items().fold(value, fold_, begin, tile * tile_items);
      const int group = ceil_quotient(tile, group_tiles);
      const int group_end = quotient(tile_end, group_tiles);
      if (group_tiles > 1 && group < group_end) {
        value = (*shared_.of_tile).fold(value, fold_, tile, group * group_tiles);
        value = (*shared_.of_group).fold(value, fold_, group, group_end);
        tile = group_end * group_tiles;
      }
      value = (*shared_.of_tile).fold(value, fold_, tile, tile_end);
      begin = tile_end * tile_items;
    }
    return items().fold(value, fold_, begin, end);
  }

  std::int64_t first = 0;
  int size = 0;

private:
  /// The smallest parts that it has: items without tiles, items, tiles, or only `whole_`.
  enum class grain { loose_items, items, tiles, whole };

  /// A tile's words may overhang it, so the ends of the range are read an item a lane.
  __device__ __forceinline__ void read_loose_items(index_range wanted) {
    first = wanted.begin;
    size = valid_items(wanted.end - first, gang_size);
    grain_ = grain::loose_items;
    const int lane = lane_in_gang();
    if (lane >= size) return;
    items().put_tile(lane, detail::read_tile<1>(detail::advanced(in_, first + lane), false));
  }

  __device__ __forceinline__ void read_tiles() {
    const int lane = lane_in_gang();
    const int last = quotient(size - 1, tile_items);
    const auto source = detail::moved(detail::lower<use::reading>(in_), first);
    const auto fetch = [&](int k) {
      const int tile = lesser(lane + k * gang_size, last); // No branch, so that the loads overlap.
      return detail::moved(source, tile * tile_items).template fetch<tile_items>(true);
    };
    auto pending = detail::make_array<decltype(fetch(0)), group_tiles>(fetch);
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < group_tiles; ++k) {
      const auto tile = pending[k]();
      (*shared_.of_tile).put(lane + k * gang_size, fold_.of(tile));
      if constexpr (tile_items > 1) {
        if (grain_ == grain::items) items().put_tile(lane + k * gang_size, tile);
      }
    }
    backend::sync_gang();

    const T group = fold_.of((*shared_.of_tile).template tile<group_tiles>(lane));
    if (grain_ == grain::whole) {
      whole_ = detail::from_lane(detail::gang_scan(group, fold_), gang_size - 1);
    } else if constexpr (group_tiles > 1) {
      (*shared_.of_group).put(lane, group);
    }
  }

  /// A tile of one item is its own fold.
  __device__ __forceinline__ auto items() const {
    if constexpr (tile_items == 1) {
      return *shared_.of_tile;
    } else {
      return *shared_.items;
    }
  }

  // Of a number that is not negative, by a power of two: one shift.
  __device__ __forceinline__ static int quotient(int number, unsigned divisor) {
    return static_cast<int>(static_cast<unsigned>(number) / divisor);
  }
  __device__ __forceinline__ static int ceil_quotient(int number, int divisor) {
    return quotient(number + divisor - 1, static_cast<unsigned>(divisor));
  }

  const In& in_;
  folder<T, Op>& fold_;
  room& shared_;
  T whole_;
  grain grain_ = grain::loose_items;
};

} // namespace gait::detail
#endif
