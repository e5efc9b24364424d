#pragma once

#include "word.hpp"

namespace gait::detail {

/// The largest stride at which reading the gaps beats reading item by item.
inline constexpr int max_wide_step = 4;

/// The memory from the first to the last of the `N` items `first[i * Step]`, divided into words.
/// An item's rank is its place counted from the lowest address.
template <class T, int N, std::int64_t Step>
struct span {
  static constexpr std::int64_t spacing = (Step < 0 ? -Step : Step) * bytes_of<T>;
  static constexpr std::int64_t extent = (N - 1) * spacing + bytes_of<T>;
  static constexpr int unit = static_cast<int>(alignof(T));

  GAIT_HOST_DEVICE static constexpr int choose_word() {
    // A word that divides the distance between tiles gives neighbouring threads one alignment.
    int size = largest_unit(N * greater<std::int64_t>(spacing, 1));
    while (size > extent) size /= 2;
    return size;
  }

  static constexpr int word_bytes = choose_word();

  /// Whether words take fewer accesses than items. If not, nothing below may be used.
  static constexpr bool is_wide =
      std::is_trivially_copyable_v<T> && word_bytes >= 4 && word_bytes > unit &&
      (spacing == bytes_of<T> || (spacing < word_bytes && spacing <= max_wide_step * bytes_of<T>));

  static constexpr int whole_words = is_wide ? static_cast<int>(extent / word_bytes) : 1;
  static constexpr int words = is_wide && extent % word_bytes != 0 ? whole_words + 1 : whole_words;
  static constexpr int word_lanes = is_wide ? word_bytes / 4 : 1;
  static constexpr int lanes = words * word_lanes;

  /// Room for the span at any alignment: one word more than it fills.
  using lane_list = array<std::uint32_t, lanes + word_lanes>;

  GAIT_HOST_DEVICE static constexpr int rank_of(int i) { return Step < 0 ? N - 1 - i : i; }
  GAIT_HOST_DEVICE static constexpr int start_of(int rank) {
    return static_cast<int>(rank * spacing);
  }
  GAIT_HOST_DEVICE static constexpr int end_of(int rank) { return start_of(rank) + bytes_of<T>; }

  /// Whether, at some alignment, the item touches a word that is not all within the span.
  GAIT_HOST_DEVICE static constexpr bool near_an_end(int rank) {
    return start_of(rank) < word_bytes || end_of(rank) > extent - word_bytes;
  }

  /// The span's worth of lanes from `shift` bytes into `lane`.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto shift_down(const lane_list& lane, int shift) {
    return detail::shifted<lanes, word_bytes, unit>(lane, shift);
  }
};

} // namespace gait::detail
