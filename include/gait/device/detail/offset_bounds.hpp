#pragma once

#include "segment_kernel.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// Segments between the items of `Offsets`. Work is counted in items, with `segment_work` more for
/// each segment, and a gang finds its share by a search. If offsets decrease, that finds places
/// which are not evenly spaced, but they are still in order, and so the results are right.
template <class Window, class Offsets>
struct offset_bounds {
  /// Only the device knows how many items there are. Blocks that find no work end at once.
  static constexpr std::int64_t max_blocks = 2048;
  static constexpr int segment_work = 2 * Window::tile_items;
  static constexpr int least_share = Window::max_items;

  static bool cuts_between_blocks() { return true; }
  std::int64_t blocks() const { return segments > 0 ? max_blocks : 0; }

  __device__ __forceinline__ segment_cut cut(std::int64_t block, int gang) const {
    const index_range all = range();
    const std::int64_t work =
        greater<std::int64_t>(all.end - all.begin, 0) + segments * segment_work;
    const std::int64_t share =
        least_share * ceil_div(work, max_blocks * segment_gangs * least_share);
    const std::int64_t done = (block * segment_gangs + gang) * share;
    if (done == 0) return {0, all.begin, false};
    if (done >= work) return {segments, all.end, false};

    // The first segment that ends after that much work, or the last. Each lane tries one.
    const std::int64_t goal = all.begin + done;
    index_range among{0, segments - 1};
    while (among.begin < among.end) {
      const std::int64_t step = (among.end - among.begin + gang_size - 1) / gang_size;
      const std::int64_t tried = lesser(among.begin + (lane_in_gang() + 1) * step, among.end);
      const int lane = lowest_bit(backend::gang_vote(offset(tried) + tried * segment_work > goal));
      if (lane < 0) {
        among.begin = among.end;
      } else {
        among.begin += lane * step;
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

  template <class Share>
  __device__ __forceinline__ void fold_share(Window& items, Share& share, segment_cut at,
                                             segment_cut to) const {
    if (at.segment == segments) return;
    const int lane = lane_in_gang();
    const index_range all = range();
    const auto end_of = [&](std::int64_t segment) { return offset(lesser(segment + 1, segments)); };

    // Each lane takes a segment. Those that are empty or within the window are closed.
    std::int64_t next_end = end_of(at.segment + lane);
    for (;;) {
      const int left = valid_items(to.segment - at.segment, gang_size);
      const std::int64_t end = lane < left ? next_end : to.position;
      next_end = end_of(at.segment + gang_size + lane);
      std::int64_t begin = detail::from_lane_before(end);
      if (lane == 0) begin = at.position;

      const std::int64_t window_end = items.first + items.size;
      const bool has_items = items.can_fold({begin, end});
      const bool closes = lane < left && (end <= begin || (has_items && end <= window_end));
      const int first_open = lowest_bit(backend::gang_vote(!closes));
      const int closed = first_open < 0 ? gang_size : first_open;

      auto value = share.start_of(lane);
      if (has_items && lane <= closed) {
        const std::int64_t reached = lesser(end, window_end);
        value = items.fold(value, static_cast<int>(begin - items.first),
                           static_cast<int>(reached - items.first));
        begin = reached;
      }
      if (lane < closed) share.close(at.segment, lane, value);
      at.segment += closed;
      if (closed == gang_size) {
        share.ends.open = share.init;
        at.position = detail::from_lane(end, gang_size - 1);
        continue;
      }

      share.ends.open = detail::from_lane(value, closed);
      at.position = detail::from_lane(begin, closed);
      const index_range rest{at.position, detail::from_lane(end, closed)};
      if (rest.begin >= rest.end) return;

      // Whatever the offsets do, each item from the first to the last is in some segment.
      const bool is_usual = rest.begin >= all.begin && rest.end <= all.end;
      next_end = end_of(at.segment + lane);
      items.move_to({rest.begin, is_usual ? clamp(to.position, rest.end, all.end) : rest.end},
                    is_usual ? all : index_range{offset(at.segment), rest.end}, rest.end);
      share.enter(items, at);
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
};

} // namespace gait::detail
#endif
