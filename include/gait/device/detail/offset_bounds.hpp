#pragma once

#include "segment_kernel.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// Segments between the items of `Offsets`. Work is counted in items, with `segment_work` more for
/// each segment, and a gang finds its share by a search. If offsets decrease, that finds places
/// which are not evenly spaced, but they are still in order, and so the results are right.
template <class Window, class Offsets>
struct offset_bounds {
  static constexpr int segment_work = 2 * Window::tile_items;
  static constexpr int least_share = Window::max_items;

  /// Only the device knows how many items there are, so there are as many blocks as it holds at
  /// once. Those that find no work end at once.
  offset_bounds(const Offsets& starts, std::int64_t count, backend::device_size device)
      : offsets(starts), segments(count),
        resident(device.multiprocessors * segment_blocks_within<Window>(device.shared_bytes)),
        by_least_shares(std::int64_t{resident} * segment_gangs * least_share) {}

  static bool cuts_between_blocks() { return true; }
  std::int64_t blocks() const { return segments > 0 ? resident : 0; }

  __device__ __forceinline__ segment_cut cut(std::int64_t block, int gang) const {
    const index_range all = range();
    const std::int64_t work =
        greater<std::int64_t>(all.end - all.begin, 0) + segments * segment_work;
    const std::int64_t share = least_share * (by_least_shares.quotient(work - 1) + 1);
    const std::int64_t done = (block * segment_gangs + gang) * share;
    if (done == 0) return {0, all.begin, false};
    if (done >= work) return {segments, all.end, false};

    // The first segment that ends after that much work, or the last. Each lane tries one.
    const std::int64_t goal = all.begin + done;
    index_range among{0, segments - 1};
    while (among.begin < among.end) {
      const std::int64_t step = (among.end - among.begin + gang_size - 1) / gang_size;
      const std::int64_t tried = lesser(among.begin + (lane_in_gang() + 1) * step, among.end);
      const unsigned past = backend::gang_vote(offset(tried) + tried * segment_work > goal);
      if (past == 0) {
        among.begin = among.end;
      } else {
        among.begin += lowest_bit(past) * step;
        among.end = lesser(among.begin + step, among.end) - 1;
      }
    }

    const std::int64_t segment = among.begin;
    const index_range items{offset(segment), offset(segment + 1)};
    const std::int64_t position = goal - segment * segment_work;
    if (position <= items.begin) return {segment, items.begin, false};
    if (position >= items.end) return {segment + 1, items.end, false};
    return {segment, position, true};
  }

  /// The lanes take 32 segments at a time, whose offsets were read well before.
  template <class Share>
  __device__ __forceinline__ void fold_share(Window& items, Share& share, segment_cut at,
                                             segment_cut to) const {
    if (at.segment == segments) return;
    const int lane = lane_in_gang();
    const index_range all = range();
    constexpr int batches = lesser(items_within(8, bytes_of<value_t<Offsets>>), 4);
    const auto ends_from = [&](std::int64_t first) {
      return detail::make_array<value_t<Offsets>, batches>([&](int k) -> value_t<Offsets> {
        return *detail::advanced(offsets, lesser(first + k * gang_size + lane + 1, segments));
      });
    };

    for (auto next = ends_from(at.segment);;) {
      auto ends = next;
      next = ends_from(at.segment + batches * gang_size);
      GAIT_DETAIL_NO_UNROLL
      for (int k = 0; k < batches; ++k) {
        const int left = valid_items(to.segment - at.segment, gang_size);
        index_range part{0, lane < left ? static_cast<std::int64_t>(ends[0]) : to.position};
        part.begin = detail::from_lane_before(part.end);
        if (lane == 0) part.begin = at.position;

        const auto value = fold_parts(items, share.init, part, at, to, all);
        if (lane < left) share.close(at.segment, lane, value);
        if (left < gang_size) {
          share.open = detail::from_lane(value, left);
          return;
        }
        at = {at.segment + gang_size, detail::from_lane(part.end, gang_size - 1), false};
        GAIT_DETAIL_UNROLL
        for (int i = 1; i < batches; ++i) ends[i - 1] = ends[i];
      }
    }
  }

  /// Moves the window on until each lane has folded its `part`.
  template <class T>
  __device__ __forceinline__ T fold_parts(Window& items, T value, index_range part, segment_cut at,
                                          segment_cut to, index_range all) const {
    for (;;) {
      if (items.can_fold(part)) {
        const int end = valid_items(part.end - items.first, items.size);
        value = items.fold(value, static_cast<int>(part.begin - items.first), end);
        part.begin = items.first + end;
      }
      const unsigned unfinished = backend::gang_vote(part.begin < part.end);
      if (unfinished == 0) return value;

      // Whatever the offsets do, each item from the first to the last is in some segment.
      const int next = lowest_bit(unfinished);
      const index_range rest = detail::from_lane(part, next);
      const bool is_usual = rest.begin >= all.begin && rest.end <= all.end;
      items.move_to({rest.begin, is_usual ? clamp(to.position, rest.end, all.end) : rest.end},
                    is_usual ? all : index_range{offset(at.segment + next), rest.end}, rest.end);
      if (at.is_inside && lane_in_gang() == 0) value = items.take_first(part.begin);
      at.is_inside = false;
    }
  }

  __device__ __forceinline__ std::int64_t try_out() const { return offset(1); }

  __device__ __forceinline__ std::int64_t offset(std::int64_t i) const {
    const value_t<Offsets> found = *detail::advanced(offsets, i);
    return static_cast<std::int64_t>(found);
  }
  __device__ __forceinline__ index_range range() const { return {offset(0), offset(segments)}; }

  Offsets offsets;
  std::int64_t segments;
  int resident;
  divisor by_least_shares;
};

} // namespace gait::detail
#endif
