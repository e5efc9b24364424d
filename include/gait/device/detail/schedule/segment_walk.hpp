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

#ifndef GAIT_TUNE_K
#define GAIT_TUNE_K 8
#endif
  /// Neighbouring lanes then seldom have their heads in one cell of flags.
  static constexpr int K = lesser(
      lesser(lesser(max_lane_segments, GAIT_TUNE_K), source_t<pairs>::leaves().max_tile_items),
      items_within(2 * max_word_bytes, greater(bytes_of<entry>, bytes_of<value_t<Values>>)));

public:
  /// It starts at an `item` that is in some segment.
  __device__ __forceinline__ segment_walk(const Segments& segments, const Values& values,
                                          std::int64_t item)
      : segments_(segments), values_(values),
        at_(segments.template seek<K>({0, 0}, static_cast<index>(item))) {}

  /// Some lane calls `visit(place, start, value)` for each segment that has one of the next `count`
  /// items, from `first` on. Its `place` is where it starts among those, or 0 if it `start`s
  /// before.
  template <class Visit>
  __device__ __forceinline__ void take(std::int64_t first, int count, Visit visit) {
    const index_range<index> window{static_cast<index>(first), static_cast<index>(first + count)};
    const int lane = lane_in_warp();
    for (;;) {
      const int left = valid_items(segments_.count - at_.segment, (warp_lanes + 1) * K);
      const auto batch = read_batch(left);
      const auto ends = Segments::ends(
          at_.start, detail::make_array<entry, K>([&](int k) { return gait::get<0>(batch[k]); }),
          left - lane * K);
      const index start = detail::rotated(lane < warp_lanes - 1 ? ends[K - 1] : at_.start);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < K; ++k) {
        const index own_start = k == 0 ? start : ends[k - 1];
        const index begin = greater(own_start, window.begin);
        if (begin < lesser(ends[k], window.end))
          visit(static_cast<int>(begin - window.begin), own_start, gait::get<1>(batch[k]));
      }

      const lane_mask through = backend::vote(ends[K - 1] >= window.end || (lane + 1) * K >= left);
      if (through != 0) {
        const int open = lowest_bit(through);
        at_ = {at_.segment + open * K, detail::from_lane(start, open)};
        return;
      }
      const index end = detail::from_last_lane(ends[K - 1]);
      const bool were_empty = end == at_.start;
      at_ = {at_.segment + warp_lanes * K, end};
      if (were_empty) at_ = segments_.template seek<K>(at_, greater(end, window.begin));
    }
  }

private:
  /// The entries and values of this lane's segments. The last of all stands in for any after it.
  __device__ __forceinline__ array<value_t<pairs>, K> read_batch(int left) const {
    const pairs from =
        detail::advanced(gait::make_zip_iterator(segments_.entries(), values_), at_.segment);
    const int own = lane_in_warp() * K;
    if (at_.segment > 0 && left == (warp_lanes + 1) * K)
      return detail::read_tile<K>(detail::advanced(from, own), true);
    return detail::make_array<value_t<pairs>, K>([&](int k) -> value_t<pairs> {
      return *detail::advanced(from, lesser(own + k, left - 1));
    });
  }

  const Segments& segments_;
  const Values& values_;
  typename Segments::cursor at_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
