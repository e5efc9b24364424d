#pragma once

#include "span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A team is the threads that store consecutive tiles together, and so can trade bytes to make
/// whole words. This is a team of one; `warp_team` is the other kind.
template <bool Aligned>
struct team_of_one {
  static constexpr bool has_pairs = false;
  static constexpr bool is_aligned = Aligned; ///< Whether each tile is known to start a word.

  GAIT_HOST_DEVICE static constexpr bool is_first() { return true; }
  GAIT_HOST_DEVICE static constexpr bool is_last() { return true; }

  /// The previous member's `value`. Every member calls it.
  GAIT_HOST_DEVICE static constexpr std::uint32_t from_previous(std::uint32_t /*value*/) {
    return 0;
  }

  /// The same threads, from the last to the first.
  GAIT_HOST_DEVICE static constexpr team_of_one reversed() { return {}; }
};

using alone = team_of_one<false>;

template <class Span>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE word<Span::word_bytes>
word_of(const cells<Span::cell_count>& cell, int index) {
  return {detail::make_array<std::uint32_t, Span::word_cells>(
      [&](int i) { return cell[index * Span::word_cells + i]; })};
}

/// Memory takes writes in sectors of two words, and half a sector costs as much as a whole one. So
/// of the words of two neighbours, the even thread writes every even one, and the odd every odd.
template <class Span, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_in_pairs(unsigned char* own,
                                                        const cells<Span::cell_count>& cell,
                                                        bool skip_first, Team team) {
  constexpr int words = Span::words;
  constexpr int spare = words % 2;
  const bool odd = team.is_odd();
  unsigned char* const start = odd ? own - Span::extent + Span::word_bytes : own;

  const auto pick = [&](const word<Span::word_bytes>& if_even,
                        const word<Span::word_bytes>& if_odd) {
    return word<Span::word_bytes>{detail::make_array<std::uint32_t, Span::word_cells>([&](int k) {
      const std::uint32_t even_cell = if_even.cell[k];
      const std::uint32_t odd_cell = if_odd.cell[k];
      return odd ? odd_cell : even_cell;
    })};
  };
  const auto mine = [&](int index) { return detail::word_of<Span>(cell, index); };

  GAIT_DETAIL_UNROLL
  for (int i = 0; i + 1 < words; i += 2) {
    auto traded = pick(mine(i + 1), mine(i + spare));
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < Span::word_cells; ++k) traded.cell[k] = team.from_partner(traded.cell[k]);
    if (i > 0 || !skip_first) write_word(start + i * Span::word_bytes, pick(mine(i), traded));
    write_word(start + (words + spare + i) * Span::word_bytes, pick(traded, mine(i + spare + 1)));
  }
  if constexpr (spare != 0) {
    write_word(start + (words - 1) * Span::word_bytes, pick(mine(words - 1), mine(0)));
  }
}

template <class Span, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_words(unsigned char* aligned,
                                                     const cells<Span::cell_count>& cell,
                                                     bool skip_first, Team team) {
  if constexpr (Team::has_pairs && Span::words > 1) {
    if (team.together) return detail::write_in_pairs<Span>(aligned, cell, skip_first, team);
  }
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < Span::words; ++i) {
    if (i > 0 || !skip_first)
      write_word(aligned + i * Span::word_bytes, detail::word_of<Span>(cell, i));
  }
}

/// Writes consecutive items as words. A word that a misaligned span shares with the one before is
/// written whole if that belongs to the same team, and otherwise item by item.
template <class T, int N, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_span(T* first, const array<T, N>& items, Team team) {
  using Span = span<T, N, bytes_of<T>>;
  constexpr int word_bytes = Span::word_bytes;
  const int shift = Team::is_aligned ? 0 : offset_in_word<word_bytes>(first);

  // If nvcc saw that this is where the items start, it might store each of them by itself.
  unsigned char* aligned =
      reinterpret_cast<unsigned char*>(first) - opaque(static_cast<unsigned>(shift));

  cells<Span::cell_count> own{};
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) Span::put(own, i, items[i]);

  const auto write_ends = [&] {
    const int front_end = team.is_first() ? word_bytes - shift : 0;
    const int back_begin = Span::extent - (team.is_last() ? shift : 0);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (Span::near_an_end(i) && (Span::start_of(i) < front_end || Span::end_of(i) > back_begin)) {
        first[i] = Span::template get<true>(own, i); // From the cells, so that the items are dead.
      }
    }
  };

  // Memory takes the ends faster after the words, but a long span would then be in registers twice.
  constexpr bool ends_last = Span::words == 1;
  auto words = own;
  if (shift != 0) {
    if (!ends_last) write_ends();
    constexpr int lead = Span::word_cells;
    const auto led = detail::make_array<std::uint32_t, lead + Span::cell_count>([&](int i) {
      return i < lead ? team.from_previous(own[Span::cell_count - lead + i]) : own[i - lead];
    });
    words = Span::shift_down(led, word_bytes - shift);
  }
  detail::write_words<Span>(aligned, words, shift != 0 && team.is_first(), team);
  if (ends_last && shift != 0) write_ends();
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
