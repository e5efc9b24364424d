#pragma once

#include "cells.hpp"

namespace gait::detail {

/// The widest word for `count` items of `item_bytes` that start `spacing` bytes apart. One that
/// divides the distance between tiles gives neighbouring threads the same alignment.
GAIT_HOST_DEVICE constexpr int word_bytes_for(int count, int item_bytes, std::int64_t spacing) {
  int size = largest_unit(count * greater<std::int64_t>(spacing, 1));
  while (size > (count - 1) * spacing + item_bytes) size /= 2;
  return size;
}

/// Whether those items take fewer accesses as words than one by one, at their `alignment`.
GAIT_HOST_DEVICE constexpr bool words_pay(int word_bytes, int item_bytes, int alignment,
                                          std::int64_t spacing) {
  return word_bytes >= 4 && word_bytes > alignment &&
         (spacing == item_bytes || (spacing > item_bytes && spacing < word_bytes));
}

/// The memory from the lowest to the highest of `N` items that start `Spacing` bytes apart, which
/// may be negative, divided into words. An item's slot is its place from the lowest address.
template <class T, int N, std::int64_t Spacing,
          int WordBytes = word_bytes_for(N, bytes_of<T>, magnitude(Spacing))>
struct span {
  static constexpr int word_bytes = WordBytes;
  static constexpr int alignment = static_cast<int>(alignof(T));

  /// If not, nothing below may be used.
  static constexpr bool is_wide =
      is_bitwise<T> && words_pay(word_bytes, bytes_of<T>, alignment, magnitude(Spacing));

  static constexpr int spacing = is_wide ? static_cast<int>(magnitude(Spacing)) : bytes_of<T>;
  static constexpr int extent = (N - 1) * spacing + bytes_of<T>;
  static constexpr int whole_words = extent / word_bytes;
  static constexpr int words = ceil_div(extent, word_bytes);
  static constexpr int word_cells = ceil_div(word_bytes, 4);
  static constexpr int cell_count = words * word_cells;

  GAIT_HOST_DEVICE static constexpr int slot_of(int i) { return Spacing < 0 ? N - 1 - i : i; }
  GAIT_HOST_DEVICE static constexpr int start_of(int slot) { return slot * spacing; }
  GAIT_HOST_DEVICE static constexpr int end_of(int slot) { return start_of(slot) + bytes_of<T>; }

  /// Whether, at some alignment, the item touches a word that is not all within the span.
  GAIT_HOST_DEVICE static constexpr bool near_an_end(int slot) {
    return start_of(slot) < word_bytes || end_of(slot) > extent - word_bytes;
  }

  /// The item in `slot`, of a span that starts with `cell`.
  template <bool Singly = false, int Count>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static T get(const cells<Count>& cell, int slot) {
    return detail::unpack<T, unit, Singly>(cell, start_of(slot));
  }

  template <int Count>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void put(cells<Count>& cell, int slot, const T& item) {
    detail::pack<unit>(cell, start_of(slot), item);
  }

  /// The span's worth of cells from `shift` bytes into `cell`, which is a word longer.
  template <bool WarpAgrees = false, int Count>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto shift_down(const cells<Count>& cell, int shift) {
    return detail::shifted<cell_count, word_bytes, alignment, WarpAgrees>(cell, shift);
  }

private:
  static constexpr int unit = largest_unit(bytes_of<T> | spacing, 4);
};

} // namespace gait::detail
