#pragma once

#include "segment_kernel.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Segments of one width, of at least one item.
template <class Window>
class row_bounds {
public:
  row_bounds(std::int64_t rows, std::int64_t width, backend::device_size device)
      : count_(rows * width), width_(width), by_width_(width) {
    // A short range is spread thinly. Rows that fit a block stay whole, and need no second kernel.
    constexpr std::int64_t block_window = segment_gangs * Window::max_items;
    auto windows = clamp<std::int64_t>(count_ / (16 * block_window * device.multiprocessors), 1,
                                       best_windows(width));
    if (width <= 8 * block_window) windows = greater(windows, ceil_div(width, block_window));
    gang_items_ = static_cast<int>(windows * Window::max_items);

    const std::int64_t room = windows * block_window;
    block_items_ = width <= room ? room / width * width : room;

    // A block whose first window starts before its first item has less room.
    if (block_items_ % Window::alignment != 0 && room - Window::alignment >= width) {
      block_items_ = (room - Window::alignment) / width * width;
    }
  }

  std::int64_t blocks() const { return ceil_div(count_, block_items_); }
  bool cuts_between_blocks() const { return width_ > block_items_; }

  __device__ __forceinline__ segment_cut cut(std::int64_t block, int gang) const {
    const std::int64_t begin = block * block_items_;
    const std::int64_t end = lesser(begin + block_items_, count_);
    const std::int64_t even = (begin & -Window::alignment) + gang * gang_items_;
    const std::int64_t position = gang == segment_gangs ? end : clamp(even, begin, end);
    const std::int64_t row = by_width_.quotient(position);
    return {row, position, position != row * width_};
  }

  template <class Share>
  __device__ __forceinline__ void fold_share(Window& items, Share& share, segment_cut at,
                                             segment_cut to) const {
    const int lane = lane_in_gang();
    const bool by_tiles = (width_ & (Window::tile_items - 1)) == 0;
    while (at.position < to.position) {
      const std::int64_t row_end = (at.segment + 1) * width_;
      items.move_to({at.position, to.position}, {0, count_}, row_end, by_tiles);
      if (at.is_inside) share.open = items.take_first(at.position);
      at.is_inside = false;
      const std::int64_t window_end = items.first + items.size;
      const auto first_begin = static_cast<int>(at.position - items.first);
      if (row_end > window_end) {
        share.open = items.fold(share.open, first_begin, items.size);
        at.position = window_end;
        continue;
      }

      // The first rows that end in the window, and in the last lane the one that stays open.
      constexpr int last_lane = gang_size - 1;
      const auto closed = static_cast<int>(by_width_.quotient(window_end) - at.segment);
      const int width = valid_items(width_, Window::max_items);
      const auto first_end = static_cast<int>(row_end - items.first);
      const int few =
          closed < gang_size ? closed : last_lane - static_cast<int>((at.segment - 1) & 7);
      const int own = lane < few ? lane : closed;
      const int own_end = first_end + own * width;
      auto value = share.init;
      if (lane == 0) value = share.open;
      value = items.fold(value, greater(own_end - width, first_begin), lesser(own_end, items.size));
      if (own < closed) share.close(at.segment, own, value);
      share.open = detail::from_lane(value, last_lane);

      // Any more lie wholly within it. They start at a multiple of 8, to fill sectors of the
      // output.
      GAIT_DETAIL_NO_UNROLL
      for (int row = few + lane; row < closed; row += gang_size) {
        const int end = first_end + row * width;
        share.write(at.segment + row, items.fold(share.init, end - width, end));
      }
      at = {at.segment + closed, window_end, false};
    }
  }

  __device__ static std::int64_t try_out() { return 1; }

private:
  /// A gang reads about 8 KiB, or half as much where narrow rows give it much to write. Over the
  /// smallest items that seldom pays, as the start of a share is a larger part of the work.
  static int best_windows(std::int64_t width) {
    constexpr int usual = clamp((8 << 10) / (Window::max_items * Window::traffic), 2, 4);
    return width <= (Window::traffic > 2 ? gang_size : 4) ? usual / 2 : usual;
  }

  std::int64_t count_;
  std::int64_t width_;
  divisor by_width_;
  std::int64_t block_items_;
  int gang_items_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
