#pragma once

#include "segmented.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Segments of one width, of at least one item.
template <class Policy, class Count>
class row_segments {
  static constexpr std::int64_t block_window = Policy::block_items;
  static constexpr int alignment = window_alignment(Policy::items);

public:
  using policy = Policy;
  using count_type = Count;

  row_segments(const Count& rows, std::int64_t width, backend::device_size device)
      : count_(detail::most_of(rows) * width), width_(width), by_width_(width), rows_(rows) {
    const std::int64_t least_blocks = Policy::least_row_blocks * device.multiprocessors;
    const int most_windows = Policy::row_windows(width);
    auto windows = clamp<std::int64_t>(count_ / (block_window * least_blocks), 1, most_windows);
    if (width <= Policy::whole_row_windows * block_window) {
      windows = greater(windows, ceil_div(width, block_window));
    } else { // Fewer rows may have more blocks.
      most_carries_ = greater(ceil_div(count_, most_windows * block_window),
                              lesser(ceil_div(count_, block_window), 2 * least_blocks));
    }
    lane_items_ = static_cast<int>(windows * Policy::tiles * Policy::items);

    const std::int64_t room = windows * block_window;
    block_items_ = width <= room ? room / width * width : room;

    // A block whose first window starts before its first item has less room.
    if (block_items_ % alignment != 0 && room - alignment >= width) {
      block_items_ = (room - alignment) / width * width;
    }
  }

  std::int64_t blocks() const { return ceil_div(count_, block_items_); }
  std::int64_t most_carries() const { return most_carries_; }

  __device__ __forceinline__ void start() {
    if constexpr (is_on_device<Count>) count_ = rows_.read() * width_;
  }
  __device__ __forceinline__ bool may_have_work(std::int64_t block) const {
    return !is_on_device<Count> || block * block_items_ < count_;
  }

  __device__ __forceinline__ split_point split(std::int64_t block, int warp) const {
    const std::int64_t begin = block * block_items_;
    const std::int64_t end = lesser(begin + block_items_, count_);
    const std::int64_t even = (begin & -alignment) + warp * warp_lanes * lane_items_;
    const std::int64_t position =
        warp * warp_lanes == Policy::threads ? end : clamp(even, begin, end);
    const std::int64_t row = by_width_.quotient(position);
    return {row, position, position != row * width_};
  }

  template <class Window, class State>
  __device__ __forceinline__ void fold_partition(Window& items, State& state, split_point at,
                                                 split_point to) const {
    const int lane = lane_in_warp();
    const bool by_tiles = (width_ & (Window::tile_items - 1)) == 0;
    while (at.position < to.position) {
      const std::int64_t row_end = (at.segment + 1) * width_;
      items.move_to({at.position, to.position}, {0, count_}, row_end, by_tiles);
      if (at.is_inside) state.open = items.take_first(at.position);
      at.is_inside = false;
      const std::int64_t window_end = items.first + items.size;
      const auto first_begin = static_cast<int>(at.position - items.first);
      if (row_end > window_end) {
        state.open = items.fold(state.open, first_begin, items.size);
        at.position = window_end;
        continue;
      }

      // The first rows that end in the window, and in the last lane the one that stays open.
      constexpr int last_lane = warp_lanes - 1;
      const auto closed = static_cast<int>(by_width_.quotient(window_end) - at.segment);
      const int width = valid_items(width_, Window::max_items);
      const auto first_end = static_cast<int>(row_end - items.first);
      const int few =
          closed < warp_lanes ? closed : last_lane - static_cast<int>((at.segment - 1) & 7);
      const int own = lane < few ? lane : closed;
      const int own_end = first_end + own * width;
      auto value = state.init;
      if (lane == 0) value = state.open;
      value = items.fold(value, greater(own_end - width, first_begin), lesser(own_end, items.size));
      if (own < closed) state.close(at.segment, own, value);
      state.open = detail::from_lane(value, last_lane);

      // Any more lie wholly within it. They start at a multiple of 8, to write whole sectors.
      GAIT_DETAIL_NO_UNROLL
      for (int row = few + lane; row < closed; row += warp_lanes) {
        const int end = first_end + row * width;
        state.write(at.segment + row, items.fold(state.init, end - width, end));
      }
      at = {at.segment + closed, window_end, false};
    }
  }

private:
  std::int64_t count_;
  std::int64_t width_;
  divisor by_width_;
  std::int64_t block_items_;
  std::int64_t most_carries_ = 0;
  int lane_items_;
  Count rows_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
