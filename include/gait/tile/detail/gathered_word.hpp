#pragma once

#include "shaped_span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A word's worth of the items of a gather or a cycle, on their way. Calling it gives them.
///
/// Nothing is known to lie beside such rows, so no load may overhang one. Unless the rows are whole
/// words, the items come in smaller pieces, which overhang less and take fewer registers.
/// Neighbouring tiles mostly choose alike, since a warp that split would wait twice.
template <class Memory, class Shape, int N>
class pending_gathered_word {
  using item = typename Memory::item;
  using Span = span<item, N, bytes_of<item>>;
  using walk_type = shape_walk<Shape, step<1>>;
  static constexpr int count = Span::cell_count;

  /// So many items cover what a cell overhangs.
  static constexpr int margin = ceil_div(greater(4 - Span::alignment, 0), bytes_of<item>);

public:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE pending_gathered_word(const Memory& memory,
                                                            const walk_type& walk) {
    const std::int64_t width = walk.shape.width();
    const int misalignment = offset_in_word<max_word_bytes>(memory.layout.first()) |
                             static_cast<int>((walk.index | width) & (N - 1)) * bytes_of<item>;
    const spot first = walk.shape.locate(walk.index);
    const auto* const row = memory.layout.address(first.offset);

    if (misalignment == 0) {
      take(memory.accessor.template word_at<max_word_bytes>(bytes_at(row)).cell);
    } else if ((margin == 0 || misalignment % 4 == 0) && width >= N) {
      const auto* const next = next_row(memory, walk, first);
      const int split = lesser(first.after + 1, N) * bytes_of<item>;
      if (misalignment == 8) {
        take(read_pieces<8>(memory, row, next, split));
      } else {
        take(read_pieces<4>(memory, row, next, split));
      }
    } else if (margin > 0 && first.before >= margin && first.after >= N - 1 + margin) {
      shift_ = offset_in_word<4>(row);
      GAIT_DETAIL_UNROLL
      for (int i = 0; i <= count; ++i) {
        if (i == count && shift_ == 0) break;
        cell_[i] = memory.accessor.template word_at<4>(bytes_at(row) - shift_ + 4 * i).cell[0];
      }
    } else {
      take(read_items(memory, walk, first));
    }
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<item, N> operator()() const {
    const auto bytes = detail::shifted<count, 4, Span::alignment, false>(cell_, shift_);
    return detail::make_array<item, N>([&](int i) { return Span::get(bytes, i); });
  }

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static const unsigned char* bytes_at(const void* address) {
    return static_cast<const unsigned char*>(address);
  }

  /// Aligned pieces, of which those from byte `split` on are in the `next` row.
  template <int Bytes>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static cells<count>
  read_pieces(const Memory& memory, const void* row, const void* next, int split) {
    return detail::bit_cast<cells<count>>(
        detail::make_array<word<Bytes>, max_word_bytes / Bytes>([&](int i) {
          return memory.accessor.template word_at<Bytes>(bytes_at(i * Bytes < split ? row : next) +
                                                         i * Bytes);
        }));
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void take(const cells<count>& bytes) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < count; ++i) cell_[i] = bytes[i];
  }

  /// Where the tile would start if all of it lay in the row of its last item.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto*
  next_row(const Memory& memory, const walk_type& walk, const spot& first) {
    const int in_row = first.after + 1;
    return memory.layout.address(in_row < N ? walk.shape.row_start(walk.index + in_row) - in_row
                                            : first.offset);
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static cells<count>
  read_items(const Memory& memory, const walk_type& walk, const spot& first) {
    if constexpr (bytes_of<item> < 4) {
      if (walk.shape.width() >= N) return read_from_two_rows(memory, walk, first);
    }
    cells<count> bytes{};
    auto* row = memory.layout.address(first.offset);
    int row_end = first.after + 1;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (i > 0 && i == row_end) {
        row = memory.layout.address(walk.shape.row_start(walk.index + i) - i);
        row_end += valid_items(walk.shape.width(), N);
      }
      Span::put(bytes, i, memory.accessor.item_at(row + i));
    }
    return bytes;
  }

  /// A row at a time: to choose each item's address would take two more registers an item.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static cells<count>
  read_from_two_rows(const Memory& memory, const walk_type& walk, const spot& first) {
    array<unsigned, N> items{};
    const auto read = [&](typename Memory::stored* row, unsigned wanted) GAIT_DETAIL_INLINE_LAMBDA {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) {
        if ((wanted & 1U << i) == 0) continue;
        const item found = memory.accessor.item_at(row + i);
        items[i] = opaque(detail::copy_bits<unsigned_t<bytes_of<item>>>(found));
      }
    };
    auto* const next = next_row(memory, walk, first);
    const unsigned in_row = opaque((2U << lesser(first.after, N)) - 1);
    read(memory.layout.address(first.offset), in_row);
    keep_order();
    read(next, ~in_row & ~1U);

    cells<count> bytes{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i)
      bytes[Span::start_of(i) / 4] += items[i] << Span::start_of(i) % 4 * 8;
    return bytes;
  }

  cells<count + 1> cell_{};
  int shift_ = 0; ///< How far into `cell_` the items start.
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
