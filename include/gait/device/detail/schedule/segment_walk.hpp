#pragma once

#include "../../../backend/warp_scan.hpp"
#include "../../../collective/warp_search.hpp"
#include "../../count.hpp"
#include "../policy/common.hpp"

// How a warp finds the segments that some consecutive items are in. It searches for the first, and
// reads on from there in batches. After a batch of empty ones it searches again.
//
// `Segments` have:
//   index, entry                  the type of an item's number, and what is read for a segment
//   start()                       sets `count`, on the device, and gives the items of them all
//   entries()                     an iterator with an entry for each
//   ends(start, entries, valid)   where a lane's segments end, if the batch begins at `start`
//   seek<K>(from, item)           a cursor that is not before `from`, and not far before the item
//
// If offsets decrease, a walk still ends, and visits a segment at place 0 of every window.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Work on short segments is mostly on their offsets, so those of 32 bits stay that narrow.
template <class Offsets>
using offset_index_t = std::conditional_t<sizeof(value_t<Offsets>) <= sizeof(int),
                                          std::common_type_t<value_t<Offsets>, int>, std::int64_t>;

/// A segment, and its first item.
template <class Index>
struct segment_cursor {
  std::int64_t segment;
  Index start;
};

/// A lane takes so many segments at once, or a divisor of that.
inline constexpr int max_lane_segments = 8;

/// Segments between consecutive offsets.
template <class Offsets, class Count>
struct segments_by_offsets {
  using index = offset_index_t<Offsets>;
  using entry = value_t<Offsets>;
  using cursor = segment_cursor<index>;

  __device__ __forceinline__ index_range<std::int64_t> start() {
    count = detail::read_count(given);
    return {offset(0), offset(count)};
  }

  __device__ __forceinline__ Offsets entries() const { return detail::advanced(offsets, 1); }

  template <int K>
  __device__ __forceinline__ static array<index, K>
  ends(index /*start*/, const array<entry, K>& read, int /*valid*/) {
    return detail::make_array<index, K>([&](int k) { return read[k]; });
  }

  /// The search stops when one batch has all that are left.
  template <int K>
  __device__ __forceinline__ cursor seek(cursor from, index item) const {
    const auto is_past = [&](std::int64_t tried) { return offset(tried) > item; };
    const std::int64_t found =
        detail::warp_search(from.segment, count - 1, is_past, (warp_lanes - 1) * K);
    const std::int64_t aligned = found & -std::int64_t{K};
    return {aligned, lesser(offset(aligned), item)};
  }

  __device__ __forceinline__ index offset(std::int64_t i) const {
    const entry found = *detail::advanced(offsets, i);
    return static_cast<index>(found);
  }

  Offsets offsets;
  Count given;
  std::int64_t count = 0;
};

/// No output is that long, and sums of a few such numbers cannot overflow.
inline constexpr std::int64_t max_expanded_items = std::int64_t{1} << 53;

/// The offset of every so many runs is worked out beforehand.
inline constexpr int chunk_runs = 512;

/// Segments of given lengths, from item 0 on.
template <class Lengths, class Count>
struct segments_by_lengths {
  using index = std::int64_t;
  using entry = value_t<Lengths>;
  using cursor = segment_cursor<index>;

  __device__ __forceinline__ index_range<std::int64_t> start() {
    count = detail::read_count(given);
    return {0, chunk_starts[ceil_div<std::int64_t>(count, chunk_runs)]};
  }

  __device__ __forceinline__ Lengths entries() const { return lengths; }

  template <int K>
  __device__ __forceinline__ static array<index, K> ends(index start, const array<entry, K>& read,
                                                         int valid) {
    index sum = 0;
    const auto in_lane = detail::make_array<index, K>([&](int k) {
      return sum += detail::clamped(k < valid ? read[k] : entry{0}, max_expanded_items);
    });
    start += backend::warp_sum(sum) - sum;
    return detail::make_array<index, K>([&](int k) { return start + in_lane[k]; });
  }

  template <int K>
  __device__ __forceinline__ cursor seek(cursor from, index item) const {
    const std::int64_t chunk =
        detail::warp_search(from.segment / chunk_runs, (count - 1) / chunk_runs,
                            [&](std::int64_t tried) { return chunk_starts[tried] > item; });
    if (chunk * chunk_runs <= from.segment) return from;
    return {chunk * chunk_runs, chunk_starts[chunk]};
  }

  Lengths lengths;
  Count given;
  const std::int64_t* chunk_starts = nullptr;
  std::int64_t count = 0;
};

/// A warp's way through the `Segments`, each of which has an item of `Values`. Every lane must make
/// each call.
template <class Segments, class Values>
class segment_walk {
  using index = typename Segments::index;
  using entry = typename Segments::entry;
  using pairs = zip_iterator<decltype(detail::declval<const Segments&>().entries()), Values>;

  using value = value_t<Values>;

  /// So many segments for each lane. A batch stays in registers for as long as it lasts.
  static constexpr int K =
      lesser(lesser(max_lane_segments, source_t<pairs>::leaves().max_tile_items),
             items_within(2 * max_word_bytes, greater(bytes_of<index>, 2 * bytes_of<value>)));

public:
  /// It starts at an `item` that is in some segment.
  __device__ __forceinline__ segment_walk(const Segments& segments, const Values& values,
                                          std::int64_t item)
      : segments_(segments), values_(values),
        batch_(read(segments.template seek<K>({0, 0}, static_cast<index>(item)))) {}

  /// Some lane calls `visit(place, start, value)` for each segment that has one of the next `count`
  /// items, from `first` on. Its `place` is where it starts among those, or 0 if it `start`s
  /// before.
  template <class Visit>
  __device__ __forceinline__ void take(std::int64_t first, int count, Visit visit) {
    const index_range<index> window{static_cast<index>(first), static_cast<index>(first + count)};
    for (;;) {
      index begin = clamp(batch_.start, window.begin, window.end);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < K; ++k) {
        const index end = clamp(batch_.ends[k], window.begin, window.end);
        const auto place = static_cast<int>(begin - window.begin);
        if (place < static_cast<int>(end - window.begin))
          visit(place, k == 0 ? batch_.start : batch_.ends[k - 1], gait::get<1>(batch_.read[k]));
        begin = end;
      }

      cursor next = batch_.next;
      if (next.start >= window.end || next.segment >= segments_.count) return;
      if (backend::vote(batch_.start != next.start) == 0)
        next = segments_.template seek<K>(next, greater(next.start, window.begin));
      detail::construct_at(&batch_, read(next));
    }
  }

private:
  using cursor = segment_cursor<index>;

  /// A lane's segments, and where the warp's next batch begins.
  struct batch {
    array<value_t<pairs>, K> read;
    array<index, K> ends;
    index start;
    cursor next;
  };

  __device__ __forceinline__ batch read(cursor at) const {
    const int lane = lane_in_warp();
    const int left = valid_items(segments_.count - at.segment, (warp_lanes + 1) * K);
    const auto own = read_pairs(at.segment, left);
    const auto ends = Segments::ends(
        at.start, detail::make_array<entry, K>([&](int k) { return gait::get<0>(own[k]); }),
        left - lane * K);
    const index before = detail::from_lane_before(ends[K - 1]);
    return {own,
            ends,
            lane == 0 ? at.start : before,
            {at.segment + warp_lanes * K, detail::from_last_lane(ends[K - 1])}};
  }

  /// The last segment of all stands in for any after it.
  __device__ __forceinline__ array<value_t<pairs>, K> read_pairs(std::int64_t first,
                                                                 int left) const {
    const pairs from =
        detail::advanced(gait::make_zip_iterator(segments_.entries(), values_), first);
    const int own = lane_in_warp() * K;
    if (first > 0 && left == (warp_lanes + 1) * K)
      return detail::read_tile<K>(detail::advanced(from, own), true);
    return detail::make_array<value_t<pairs>, K>([&](int k) -> value_t<pairs> {
      return *detail::advanced(from, lesser(own + k, left - 1));
    });
  }

  const Segments& segments_;
  const Values& values_;
  batch batch_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
