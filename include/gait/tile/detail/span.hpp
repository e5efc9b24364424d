#pragma once

#include "word.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The largest stride at which reading the gaps beats reading item by item.
inline constexpr int max_wide_step = 4;

/// The memory from the first to the last of the `N` items `first[i * Step]`, moved as words.
template <class T, int N, std::int64_t Step>
class span {
  static constexpr std::int64_t spacing = (Step < 0 ? -Step : Step) * bytes_of<T>;
  static constexpr std::int64_t extent = (N - 1) * spacing + bytes_of<T>;
  static constexpr int unit = static_cast<int>(alignof(T));

  GAIT_HOST_DEVICE static constexpr int choose_word() {
    // A word that divides the distance between tiles gives neighbouring threads one alignment.
    int size = largest_unit(N * greater<std::int64_t>(spacing, 1));
    while (size > extent) size /= 2;
    return size;
  }

public:
  static constexpr int word_bytes = choose_word();

  /// Whether words take fewer accesses than items. If not, nothing else here may be used.
  static constexpr bool is_wide =
      std::is_trivially_copyable_v<T> && word_bytes >= 4 && word_bytes > unit &&
      (spacing == bytes_of<T> || (spacing < word_bytes && spacing <= max_wide_step * bytes_of<T>));

private:
  static constexpr int whole_words = is_wide ? static_cast<int>(extent / word_bytes) : 1;
  static constexpr int words = is_wide && extent % word_bytes != 0 ? whole_words + 1 : whole_words;
  static constexpr int word_lanes = is_wide ? word_bytes / 4 : 1;
  static constexpr int span_lanes = words * word_lanes;

  /// Room for the span at any alignment.
  using lane_list = array<std::uint32_t, span_lanes + word_lanes>;

public:
  /// Words on their way from memory. Calling it waits for them, and gives the items.
  struct pending {
    GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> operator()() const {
      auto in_place = detail::make_array<std::uint32_t, span_lanes>([&](int i) { return lane[i]; });
      if (shift != 0) in_place = shifted<span_lanes, word_bytes, unit>(lane, shift);
      return detail::make_array<T, N>(
          [&](int i) { return detail::unpack<T>(in_place, offset_of(rank_of(i))); });
    }

    lane_list lane;
    int shift;
  };

  /// Starts the loads. Words come from `read`; if `inner`, the first and last may overhang the
  /// span.
  template <class Read>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static pending fetch(const T* first, bool inner, Read read) {
    const T* lowest = Step < 0 ? first + (N - 1) * Step : first;
    const int shift = offset_in_word<word_bytes>(lowest);
    const unsigned char* aligned = reinterpret_cast<const unsigned char*>(lowest) - shift;

    // Words first, without a branch: where a warp has threads of both kinds, all their loads are
    // then in flight together.
    pending loaded{{}, shift};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i <= words; ++i) {
      const bool touched = i < words || i * word_bytes < shift + extent;
      const bool covered =
          (i > 0 || shift == 0) && (i < whole_words || (i + 1) * word_bytes <= shift + extent);
      if (inner ? touched : covered) put(loaded.lane, i, read(aligned + i * word_bytes));
    }
    if (inner) return loaded;

    // The items in words that overhang come one by one.
    if (shift == 0) {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) {
        if (offset_of(i) + bytes_of<T> > whole_words * word_bytes)
          pack_item(loaded.lane, lowest, i);
      }
    } else {
      lane_list exact{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) {
        if (near_an_end(i)) pack_item(exact, lowest, i);
      }
      if constexpr (extent > 2 * word_bytes) {
        const auto middle = shifted<span_lanes, word_bytes, unit>(loaded.lane, shift);
        GAIT_DETAIL_UNROLL
        for (int i = 0; i < span_lanes; ++i) exact[i] |= middle[i];
      }
      loaded = {exact, 0};
    }
    return loaded;
  }

  /// Items that were read some other way, in the form that `fetch` gives.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static pending from_items(const array<T, N>& items) {
    pending packed{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::pack(packed.lane, offset_of(rank_of(i)), items[i]);
    return packed;
  }

  /// Writes the items, for a `Step` of 1. A word that a misaligned span shares with the one before
  /// is written whole if that belongs to the same `team`, and otherwise item by item.
  template <class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(T* first, const array<T, N>& items,
                                                        Team team) {
    const int shift = offset_in_word<word_bytes>(first);
    unsigned char* aligned = reinterpret_cast<unsigned char*>(first) - shift;

    lane_list lane{}; // The word before the span, then the span.
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::pack(lane, word_bytes + offset_of(i), items[i]);

    if (shift == 0) {
      if constexpr (Team::has_pairs && words % 2 == 0) {
        if (team.together) return store_in_pairs(aligned, lane, team);
      }
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < words; ++i) write_word(aligned + i * word_bytes, take(lane, i + 1));
      return;
    }

    GAIT_DETAIL_UNROLL
    for (int i = 0; i < word_lanes; ++i) lane[i] = team.from_previous(lane[span_lanes + i]);
    const auto moved = shifted<span_lanes, word_bytes, unit>(lane, word_bytes - shift);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < words; ++i) {
      if (i > 0 || !team.is_first()) write_word(aligned + i * word_bytes, take(moved, i));
    }

    const int front_end = team.is_first() ? word_bytes - shift : 0;
    const int back_begin = static_cast<int>(extent) - (team.is_last() ? shift : 0);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      const int offset = offset_of(i);
      if (near_an_end(i) && (offset < front_end || offset + bytes_of<T> > back_begin)) {
        first[i] = detail::unpack<T>(lane, word_bytes + offset);
      }
    }
  }

private:
  /// The place of an item, counted from the lowest address, as the functions below take it.
  GAIT_HOST_DEVICE static constexpr int rank_of(int i) { return Step < 0 ? N - 1 - i : i; }

  GAIT_HOST_DEVICE static constexpr int offset_of(int item) {
    return static_cast<int>(item * spacing);
  }

  /// Whether, at some alignment, the item touches a word that is not all within the span.
  GAIT_HOST_DEVICE static constexpr bool near_an_end(int item) {
    return offset_of(item) < word_bytes || offset_of(item) + bytes_of<T> > extent - word_bytes;
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void pack_item(lane_list& lane, const T* lowest,
                                                            int item) {
    detail::pack(lane, offset_of(item), lowest[offset_of(item) / bytes_of<T>]);
  }

  /// Memory takes writes in sectors of two words, and half a sector costs as much as a whole one.
  /// So two neighbours trade words, and write first one's sector together and then the other's.
  template <class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store_in_pairs(unsigned char* own,
                                                                 const lane_list& lane, Team team) {
    const bool odd = team.lane % 2 != 0;
    unsigned char* pair = odd ? own - extent + word_bytes : own;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < words; i += 2) {
      auto of_even = take(lane, i + 1);
      auto of_odd = take(lane, i + 2);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < word_lanes; ++k) {
        const std::uint32_t low = of_even.lane[k];
        const std::uint32_t high = of_odd.lane[k];
        const std::uint32_t traded = team.from_partner(odd ? low : high);
        of_even.lane[k] = odd ? traded : low;
        of_odd.lane[k] = odd ? high : traded;
      }
      write_word(pair + i * word_bytes, of_even);
      write_word(pair + extent + i * word_bytes, of_odd);
    }
  }

  template <class Word>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void put(lane_list& lane, int index,
                                                      const Word& from) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < word_lanes; ++i) lane[index * word_lanes + i] = from.lane[i];
  }

  template <int Count>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto take(const array<std::uint32_t, Count>& lane,
                                                       int index) {
    return word<word_bytes>{detail::make_array<std::uint32_t, word_lanes>(
        [&](int i) { return lane[index * word_lanes + i]; })};
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
