#pragma once

#include "segment_walk.hpp"
#include "segmented.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Segments between the items of `Offsets`. Work is counted in items, with `segment_work` more for
/// each segment, and a warp finds its partition by a search. If offsets decrease, that finds places
/// which are not evenly spaced, but they are still in order, and so the results are right.
template <class Policy, class Offsets, class Count>
class offset_segments {
  static constexpr int segment_work = Policy::items;

public:
  using policy = Policy;
  using count_type = Count;

  /// Only the device knows how many items there are, so there are as many blocks as it holds at
  /// once. Those that find no work end at once.
  offset_segments(const Offsets& offsets, const Count& segments, backend::device_size device)
      : offsets_(offsets), segments_(detail::most_of(segments)),
        resident_(device.multiprocessors * Policy::blocks_within(device)),
        by_all_windows_(std::int64_t{resident_} * Policy::block_items), count_(segments) {}

  std::int64_t blocks() const { return segments_ > 0 ? resident_ : 0; }
  std::int64_t most_carries() const { return blocks(); }

  __device__ __forceinline__ void start() {
    if constexpr (is_on_device<Count>) segments_ = count_.read();
  }
  __device__ __forceinline__ bool may_have_work(std::int64_t /*block*/) const {
    return !is_on_device<Count> || segments_ > 0;
  }

  __device__ __forceinline__ split_point split(std::int64_t block, int warp) const {
    const index_range<std::int64_t> all{offset(0), offset(segments_)};
    const std::int64_t work =
        greater<std::int64_t>(all.end - all.begin, 0) + segments_ * segment_work;
    const std::int64_t windows = by_all_windows_.quotient(work - 1) + 1;
    const std::int64_t done =
        (block * Policy::threads + warp * warp_lanes) * Policy::tiles * Policy::items * windows;
    if (done == 0) return {0, all.begin, false};
    if (done >= work) return {segments_, all.end, false};

    // The first segment that ends after that much work, or the last.
    const std::int64_t goal = all.begin + done;
    const std::int64_t segment = detail::warp_search(0, segments_ - 1, [&](std::int64_t tried) {
      return offset(tried) + tried * segment_work > goal;
    });
    const index_range<std::int64_t> items{offset(segment), offset(segment + 1)};
    const std::int64_t position = goal - segment * segment_work;
    if (position <= items.begin) return {segment, items.begin, false};
    if (position >= items.end) return {segment + 1, items.end, false};
    return {segment, position, true};
  }

  /// The lanes take a batch of a segment each, whose offsets were read well before.
  template <class Window, class State>
  __device__ __forceinline__ void fold_partition(Window& items, State& state, split_point at,
                                                 split_point to) const {
    if (at.segment == segments_) return;
    const int lane = lane_in_warp();
    const range all{offset(0), offset(segments_)};
    const auto partition_end = static_cast<index>(to.position);
    auto last_end = static_cast<index>(at.position); // The last lane keeps it for the first.

    for (segment_ends next = ends_between(at.segment, to.segment);;) {
      segment_ends ends = next;
      backend::sync_warp(); // Or nvcc may copy after the next loads, and so wait for them.
      next = ends_between(at.segment + ends.count, to.segment);
      // If half of an AMD wave leaves both loops at once, Clang 15 to 19 lose track of its lanes.
      const bool is_last = ends.count < batches * warp_lanes;
      GAIT_DETAIL_NO_UNROLL
      for (int k = 0; k < batches; ++k) {
        const index end = lane < ends.count ? ends.of_batch[0] : partition_end;
        const index begin = detail::rotated(lane < warp_lanes - 1 ? end : last_end);
        last_end = end;

        const auto value = fold_parts(items, state.init, {begin, end}, at, partition_end, all);
        if (lane < ends.count) {
          if (at.is_inside) {
            state.close(at.segment, lane, value);
          } else {
            state.write(at.segment + lane, value);
          }
        }
        if (ends.count < warp_lanes) {
          state.open = detail::from_lane(value, ends.count);
          break;
        }
        at.segment += warp_lanes;
        at.is_inside = false;
        ends.drop_batch();
      }
      if (is_last) return;
    }
  }

private:
  using index = offset_index_t<Offsets>;
  using range = index_range<index>;

  static constexpr int batches = Policy::offset_bytes / bytes_of<index>;

  /// Where each lane's segment ends, in a few batches that have `count` segments in all.
  struct segment_ends {
    __device__ __forceinline__ void drop_batch() {
      GAIT_DETAIL_UNROLL
      for (int k = 1; k < batches; ++k) of_batch[k - 1] = of_batch[k];
      count -= warp_lanes;
    }

    array<index, batches> of_batch;
    int count;
  };

  __device__ __forceinline__ segment_ends ends_between(std::int64_t first, std::int64_t end) const {
    const int count = detail::distance_up_to(first, end, batches * warp_lanes);
    const auto end_in = [&](int batch) {
      return offset(first + lesser(batch * warp_lanes + lane_in_warp() + 1, count));
    };
    return {detail::make_array<index, batches>(end_in), count};
  }

  /// Moves the window on until each lane has folded its `part`.
  template <class Window, class T>
  __device__ __forceinline__ T fold_parts(Window& items, T value, range part, split_point at,
                                          index partition_end, range all) const {
    for (;;) {
      items.take(value, part);
      const lane_mask unfinished = backend::vote(part.begin < part.end);
      if (unfinished == 0) return value;

      // Whatever the offsets do, each item from the first to the last is in some segment.
      const int next = lowest_bit(unfinished);
      const range rest = detail::from_lane(part, next);
      const bool is_usual = rest.begin >= all.begin && rest.end <= all.end;
      items.move_to({rest.begin, is_usual ? clamp(partition_end, rest.end, all.end) : rest.end},
                    is_usual ? all : range{offset(at.segment + next), rest.end}, rest.end);
      if (at.is_inside && lane_in_warp() == 0) value = items.take_first(part.begin);
      at.is_inside = false;
    }
  }

  __device__ __forceinline__ index offset(std::int64_t i) const {
    const value_t<Offsets> found = *detail::advanced(offsets_, i);
    return static_cast<index>(found);
  }

  Offsets offsets_;
  std::int64_t segments_;
  int resident_;
  divisor by_all_windows_;
  Count count_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
