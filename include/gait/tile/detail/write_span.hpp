#pragma once

#include "span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A team is the threads that store consecutive tiles together, and so can trade bytes to make
/// whole words. This is a team of one; `warp_team` is the other kind.
struct alone {
  static constexpr bool has_pairs = false;

  GAIT_HOST_DEVICE static constexpr bool is_first() { return true; }
  GAIT_HOST_DEVICE static constexpr bool is_last() { return true; }

  /// The previous member's `value`. Every member calls it.
  GAIT_HOST_DEVICE static constexpr std::uint32_t from_previous(std::uint32_t /*value*/) {
    return 0;
  }
};

template <int WordBytes, int Count>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE word<WordBytes> word_at(const array<std::uint32_t, Count>& lane,
                                                            int index) {
  constexpr int lanes = WordBytes / 4;
  return {detail::make_array<std::uint32_t, lanes>([&](int i) { return lane[index * lanes + i]; })};
}

/// Memory takes writes in sectors of two words, and half a sector costs as much as a whole one. So
/// two neighbours trade words, and write first one's sector together and then the other's.
template <class Shape, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void
write_in_pairs(unsigned char* own, const typename Shape::lane_list& lane, Team team) {
  constexpr int word_bytes = Shape::word_bytes;
  const bool odd = team.lane % 2 != 0;
  unsigned char* pair = odd ? own - Shape::extent + word_bytes : own;
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < Shape::words; i += 2) {
    auto of_even = word_at<word_bytes>(lane, i + 1);
    auto of_odd = word_at<word_bytes>(lane, i + 2);
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < Shape::word_lanes; ++k) {
      const std::uint32_t low = of_even.lane[k];
      const std::uint32_t high = of_odd.lane[k];
      const std::uint32_t traded = team.from_partner(odd ? low : high);
      of_even.lane[k] = odd ? traded : low;
      of_odd.lane[k] = odd ? high : traded;
    }
    write_word(pair + i * word_bytes, of_even);
    write_word(pair + Shape::extent + i * word_bytes, of_odd);
  }
}

/// Writes consecutive items as words. A word that a misaligned span shares with the one before is
/// written whole if that belongs to the same team, and otherwise item by item.
template <class T, int N, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_span(T* first, const array<T, N>& items, Team team) {
  using shape = span<T, N, 1>;
  constexpr int word_bytes = shape::word_bytes;
  const int shift = offset_in_word<word_bytes>(first);
  unsigned char* aligned = reinterpret_cast<unsigned char*>(first) - shift;

  typename shape::lane_list lane{}; // The word before the span, then the span.
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) detail::pack(lane, word_bytes + shape::start_of(i), items[i]);

  if (shift == 0) {
    if constexpr (Team::has_pairs && shape::words % 2 == 0) {
      if (team.together) return detail::write_in_pairs<shape>(aligned, lane, team);
    }
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < shape::words; ++i) {
      write_word(aligned + i * word_bytes, word_at<word_bytes>(lane, i + 1));
    }
    return;
  }

  GAIT_DETAIL_UNROLL
  for (int i = 0; i < shape::word_lanes; ++i) lane[i] = team.from_previous(lane[shape::lanes + i]);
  const auto moved = shape::shift_down(lane, word_bytes - shift);
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < shape::words; ++i) {
    if (i > 0 || !team.is_first()) {
      write_word(aligned + i * word_bytes, word_at<word_bytes>(moved, i));
    }
  }

  const int front_end = team.is_first() ? word_bytes - shift : 0;
  const int back_begin = static_cast<int>(shape::extent) - (team.is_last() ? shift : 0);
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (shape::near_an_end(i) &&
        (shape::start_of(i) < front_end || shape::end_of(i) > back_begin)) {
      first[i] = detail::unpack<T>(lane, word_bytes + shape::start_of(i));
    }
  }
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
