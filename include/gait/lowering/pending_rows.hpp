#pragma once

#include "memory_node.hpp"
#include "shape_walk.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Replaces the bytes from `split` on with those of the next row.
template <int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void splice(cells<Count>& bytes, int split,
                                                const cells<Count>& next_row) {
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < Count; ++i) {
    const int kept_bits = clamp(8 * split - 32 * i, 0, 32);
    const auto replaced = static_cast<std::uint32_t>(~std::uint64_t{0} << kept_bits);
    bytes[i] = (bytes[i] & ~replaced) | (next_row[i] & replaced);
  }
}

/// Whether the aligned words under so many `columns` of a row may be read.
template <class Memory, class Shape, int WordBytes>
struct row_words {
  static constexpr int item_bytes = bytes_of<typename Memory::item>;
  static constexpr int column_bytes = Memory::spacing::fixed * Shape::unit;

  /// So many columns on each side cover what the words overhang.
  static constexpr int margin = ceil_div(WordBytes - 1, column_bytes);

  /// If so, the columns from this offset need not even end in its row.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool may_overhang(std::int64_t offset, bool inner) const {
    return shape.lets_words_overhang(
        {offset - margin * Shape::unit, offset + (columns - 1 + margin) * Shape::unit}, inner);
  }

  /// The row has so many columns `below` and `above` the first.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool lie_in_row(std::int64_t offset, int below,
                                                      int above) const {
    const int lead = offset_in_word<WordBytes>(memory.layout.address(offset));
    const int extent = (columns - 1) * column_bytes + item_bytes;
    const int end = extent + (-(lead + extent) & (WordBytes - 1));
    return lesser(below, margin) * column_bytes >= lead &&
           lesser(above, columns + margin) * column_bytes + item_bytes >= end;
  }

  const Memory& memory;
  const Shape& shape;
  int columns;
};

/// The first `N` items of a walk over evenly spaced `Memory`, on their way. Calling it gives them.
/// They come as words if they lie in one row, or in two, and the words may be read.
///
/// Few tiles end a row. So what only those need is read late, and takes no registers in flight.
template <class Memory, class Shape, class Step, int N>
class pending_rows {
  using item = typename Memory::item;

  /// The columns from one item of the tile to the next, and from its first to its last.
  static constexpr int apart = static_cast<int>(magnitude(Step::fixed));
  static constexpr int reach = (N - 1) * apart;
  using Span = span<item, N, Memory::spacing::fixed * Shape::unit * apart>;

  /// In some tensors no tile has words.
  static constexpr bool items_start_early = is_layout_shape<Shape>;

public:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_rows(const Memory& memory,
                                                   const shape_walk<Shape, Step>& walk, bool inner)
      : memory_(memory), walk_(walk) {
    if (start_words(inner)) return;
    if constexpr (items_start_early) {
      read_items(words_);
    } else {
      split_ = by_items;
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> operator()() const {
    auto bytes = words_.template finish<Span, false>();
    if (split_ > 0) {
      pending_words<Span> rest;
      rest.start(memory_.accessor, address(rest_), phase_of(address(rest_)), split_, Span::extent,
                 true);
      detail::splice(bytes, split_, rest.template finish<Span, false>());
    } else if (!items_start_early && split_ == by_items) {
      pending_words<Span> late;
      read_items(late);
      bytes = late.template finish<Span, false>();
    }
    if (is_reversed_) {
      cells<Span::cell_count> turned{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) Span::put(turned, i, Span::get(bytes, N - 1 - i));
      bytes = turned;
    }
    return detail::make_array<item, N>([&](int i) { return Span::get(bytes, i); });
  }

private:
  static constexpr int by_items = -1;

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto* address(std::int64_t offset) const {
    return memory_.layout.address(offset);
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE row_words<Memory, Shape, Span::word_bytes> words() const {
    return {memory_, walk_.shape, reach + 1};
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool start_words(bool inner) {
    const Shape& shape = walk_.shape;
    const std::int64_t ascent = shape.stride();
    if (magnitude(ascent) != 1 || magnitude(walk_.by.factor()) != 1) return false;

    // From the item that lies lowest in its row, upwards in memory.
    const bool is_reversed = (ascent < 0) != (walk_.by.value() < 0);
    const std::int64_t low = walk_.at(is_reversed ? N - 1 : 0);
    const spot first = shape.locate(low);
    const int below = ascent < 0 ? first.after : first.before;
    const int above = ascent < 0 ? first.before : first.after;
    const auto* const lowest = address(first.offset);

    // Where nothing beside the tile may be read, the ends of a long one come by items.
    constexpr bool may_read_ends = Shape::keeps_to_the_range && Span::words > 1;
    const bool is_alone = Shape::keeps_to_the_range && !inner;
    if (words().may_overhang(first.offset, inner)) {
      if (above < reach && !find_rest(low, first, above, inner)) return false;
    } else if (may_read_ends && is_alone) {
      if (above < reach) return false;
    } else if (!words().lie_in_row(first.offset, is_alone ? 0 : below,
                                   is_alone ? lesser(above, reach) : above)) {
      return false;
    }
    const bool reads_ends = may_read_ends && is_alone;
    words_.start(memory_.accessor, lowest, phase_of(lowest), 0, Span::extent, !reads_ends);
    if (reads_ends) words_.template read_ends<Span, N>(lowest);
    is_reversed_ = is_reversed;
    return true;
  }

  /// Of the items that are not in the row of item `low`, if they all lie in the next.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bool find_rest(std::int64_t low, const spot& first, int above,
                                                     bool inner) {
    const Shape& shape = walk_.shape;
    const int in_row = above / apart + 1;
    const std::int64_t beyond = shape.stride() < 0 ? low - above - 1 : low + above + 1;
    const std::int64_t next = shape.row_start(beyond, first, 1) - (above + 1) * Shape::unit;
    if (shape.width() < (N - in_row) * apart || !words().may_overhang(next, inner)) return false;
    split_ = Span::start_of(in_row);
    rest_ = next;
    return true;
  }

  template <class Read>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void take(pending_words<Span>& into, Read read) {
    into.template take<Span>(detail::make_array<item, N>(read));
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_items(pending_words<Span>& into) const {
    const Shape& shape = walk_.shape;
    const spot first = shape.locate(walk_.index);
    if (walk_.stride() == 0 && walk_.template stay_in_row<N>(first)) {
      const item only = memory_.accessor.item_at(address(first.offset));
      take(into, [&](int) { return only; });
    } else if (apart == 1 && walk_.by.value() == 1 && shape.stride() == 1 && shape.width() >= N) {
      read_two_rows(into, first);
    } else {
      auto next_offset = walk_.template offsets<N>(first);
      take(into, [&](int) -> item { return memory_.accessor.item_at(address(next_offset())); });
    }
  }

  /// Narrow items come a row at a time: to choose each one's address would take longer.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void read_two_rows(pending_words<Span>& into,
                                                         const spot& first) const {
    const int in_row = lesser(first.after, N - 1) + 1;
    const auto* const row = address(first.offset);
    const auto* const next_row =
        in_row < N
            ? address(walk_.shape.row_start(walk_.index + in_row, first, 1) - in_row * Shape::unit)
            : row;
    const auto read = [&](decltype(row) from, int i) -> item {
      return memory_.accessor.item_at(detail::offset_by_bytes(from, Span::start_of(i)));
    };
    if constexpr (bytes_of<item> <= 2 && N <= 32 && !GAIT_DETAIL_BRANCHES_AROUND_LOADS) {
      using bits = unsigned_t<bytes_of<item>>;
      array<unsigned, N> found{};
      const auto read_some = [&](decltype(row) from, unsigned wanted) GAIT_DETAIL_INLINE_LAMBDA {
        GAIT_DETAIL_UNROLL
        for (int i = 0; i < N; ++i) {
          if ((wanted & 1U << i) != 0) found[i] = opaque(detail::copy_bits<bits>(read(from, i)));
        }
      };
      const unsigned in_first = opaque((2U << (in_row - 1)) - 1);
      read_some(row, in_first);
      keep_order();
      read_some(next_row, ~in_first & ~1U);
      take(into, [&](int i) { return detail::copy_bits<item>(static_cast<bits>(found[i])); });
    } else {
      take(into, [&](int i) { return read(i < in_row ? row : next_row, i); });
    }
  }

  Memory memory_;
  shape_walk<Shape, Step> walk_;
  pending_words<Span> words_;
  std::int64_t rest_ = 0; ///< Where the span would start, in the next row.
  int split_ = 0;         ///< At which byte it goes on there; 0 if it does not, or else `by_items`.
  bool is_reversed_ = false;
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
