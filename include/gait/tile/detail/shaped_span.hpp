#pragma once

#include "../../iterator/detail/layout_shape.hpp"
#include "memory_node.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Which items of a base a shape picks: item i is the one at `shape.offset(index + i * by)`.
template <class Shape, class Step>
struct shape_walk {
  template <class By>
  GAIT_HOST_DEVICE shape_walk<Shape, product_t<Step, By>> slice(std::int64_t n, By further) const {
    return {shape, at(n), by * further};
  }

  GAIT_HOST_DEVICE std::int64_t at(std::int64_t i) const { return index + i * by.value(); }
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE std::int64_t offset(std::int64_t i) const {
    return shape.offset(at(i));
  }

  /// The offset from each of the first `N` items to the next, if they `stay_in_row`.
  GAIT_HOST_DEVICE std::int64_t stride() const { return shape.stride() * by.value(); }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool stay_in_row() const {
    const spot first = shape.locate(index);
    return (N - 1) * magnitude(by.value()) <= (by.value() < 0 ? first.before : first.after);
  }

  /// Gives the offsets of the first `N` items, one at each call. Within a row, that takes no
  /// division.
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto offsets() const {
    const spot first = shape.locate(index);
    return [this, next = first.offset, row_end = by.value() == 1 ? first.after + 1 : 1,
            i = 0]() mutable {
      if (i > 0 && i == row_end) {
        next = by.value() == 1 ? shape.row_start(index + i) : offset(i);
        row_end += by.value() == 1 ? valid_items(shape.width(), N) : 1;
      }
      ++i;
      next += stride();
      return next - stride();
    };
  }

  Shape shape;
  std::int64_t index;
  Step by;
};

/// The first `N` items of a walk over evenly spaced memory, on their way. They come as words if
/// they are neighbours, forwards or backwards, in one row or two. Calling it gives them.
template <class Memory, class Shape, class Step, int N>
class pending_rows {
  using item = typename Memory::item;
  using Span = span<item, N, Memory::spacing::fixed>;

  /// So many items before and after those of a row cover what its words overhang.
  static constexpr int margin = ceil_div(Span::word_bytes - 1, Span::spacing);

  /// Finding a gather's next row waits for memory. So its tiles that have no words start late,
  /// where they hold up no others.
  static constexpr bool items_wait = !Shape::is_known;

public:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_rows(const Memory& memory,
                                                   const shape_walk<Shape, Step>& walk)
      : memory_(memory), walk_(walk) {
    if (start_words()) return;
    if constexpr (items_wait) {
      is_late_ = true;
    } else {
      read_items(head_);
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> operator()() const {
    auto bytes = head_.template finish<Span, false>();
    if (items_wait && is_late_) {
      pending_words<Span> late;
      read_items(late);
      bytes = late.template finish<Span, false>();
    }
    if (split_ != 0) detail::splice(bytes, split_, tail_.template finish<Span, false>());
    if (is_reversed_) {
      cells<Span::cell_count> turned{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) Span::put(turned, i, Span::get(bytes, N - 1 - i));
      bytes = turned;
    }
    return detail::make_array<item, N>([&](int i) { return Span::get(bytes, i); });
  }

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto* address(std::int64_t offset) const {
    return memory_.layout.address(offset);
  }

  /// Whether all the words under `N` items from an offset are sure to exist, beyond its row.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool is_within([[maybe_unused]] std::int64_t offset) const {
    if constexpr (is_layout_shape<Shape>) {
      const offset_range reach = walk_.shape.reach();
      return offset - margin >= reach.lowest && offset + (N - 1 + margin) <= reach.highest;
    } else {
      return false;
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool start_words() {
    const Shape& shape = walk_.shape;
    const std::int64_t ascent = shape.stride();
    if (magnitude(ascent) != 1 || magnitude(walk_.by.value()) != 1) return false;

    // From the item that lies lowest in its row, upwards in memory.
    const bool is_reversed = (ascent < 0) != (walk_.by.value() < 0);
    const std::int64_t low = walk_.at(is_reversed ? N - 1 : 0);
    const spot first = shape.locate(low);
    const int below = ascent < 0 ? first.after : first.before;
    const int above = ascent < 0 ? first.before : first.after;
    const auto* const lowest = address(first.offset);
    const bool fills_words =
        Span::extent % Span::word_bytes == 0 && offset_in_word<Span::word_bytes>(lowest) == 0;

    if (!(fills_words ? above >= N - 1 : below >= margin && above >= N - 1 + margin)) {
      if (!is_within(first.offset)) return false;
      const int in_row = above + 1;
      if (in_row < N && (below + in_row < N - in_row || !start_tail(low, in_row))) return false;
    }
    head_.start(memory_.accessor, lowest, phase_of(lowest), 0, Span::extent, true);
    is_reversed_ = is_reversed;
    return true;
  }

  /// For the items that follow the `in_row` from item `low`, in the next row.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool start_tail(std::int64_t low, int in_row) {
    const std::int64_t next =
        walk_.shape.offset(walk_.shape.stride() < 0 ? low - in_row : low + in_row) - in_row;
    if (!is_within(next)) return false;
    split_ = Span::start_of(in_row);
    tail_.start(memory_.accessor, address(next), phase_of(address(next)), split_, Span::extent,
                true);
    return true;
  }

  template <class Read>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void take(pending_words<Span>& into, Read read) {
    into.template take<Span>(detail::make_array<item, N>(read));
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_items(pending_words<Span>& into) const {
    const Shape& shape = walk_.shape;
    if (walk_.stride() == 0 && walk_.template stay_in_row<N>()) {
      const item only = memory_.accessor.item_at(address(walk_.offset(0)));
      take(into, [&](int) { return only; });
    } else if (walk_.by.value() == 1 && shape.stride() == 1 && shape.width() >= N) {
      const spot first = shape.locate(walk_.index);
      const int in_row = first.after + 1;
      const auto* const row = address(first.offset);
      const auto* const next_row =
          in_row < N ? address(shape.row_start(walk_.index + in_row) - in_row) : row;
      take(into, [&](int i) -> item {
        return memory_.accessor.item_at(
            detail::offset_by_bytes(i < in_row ? row : next_row, Span::start_of(i)));
      });
    } else {
      auto next_offset = walk_.template offsets<N>();
      take(into, [&](int) -> item { return memory_.accessor.item_at(address(next_offset())); });
    }
  }

  Memory memory_;
  shape_walk<Shape, Step> walk_;
  pending_words<Span> head_;
  pending_words<Span> tail_; ///< Of a span that goes on in another row.
  int split_ = 0;            ///< At which byte it does; 0 if it does not.
  bool is_late_ = false;
  bool is_reversed_ = false;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
