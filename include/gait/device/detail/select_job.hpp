#pragma once

#include "select_rules.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The same items. If a narrow integer has several uses, nvcc works it out in 16 bits and widens it
/// for each of them. This gives it one use.
template <class Item, int N>
__device__ __forceinline__ decltype(auto) widened_once(const array<Item, N>& items) {
  if constexpr (is_narrow_integer<Item>) {
    return detail::make_array<Item, N>(
        [&](int i) { return static_cast<Item>(detail::opaque_bits(items[i])); });
  } else {
    return items;
  }
}

template <class In, class Rule>
using kept_t = decltype(Rule::item_of(detail::declval<const value_t<In>&>()));

/// Puts the items that a chunk keeps side by side in `room`, and returns how many they are. It
/// tells `note(tile, marks)` which those of each tile were.
template <class In, class Rule, class Summary, int N, class Item, class Note>
__device__ __forceinline__ int stage_kept(const In& in, Rule& rule, const chunk<Summary, N>& chunk,
                                          stage<Item> room, Note note) {
  auto mark = rule.marker(in, chunk);
  int kept = 0;
  chunk.read(in, [&](int tile, const auto& loaded, int valid) {
    const auto& read = detail::widened_once(loaded);
    // Seen through, many would be tested in parts, each of which takes a register.
    unsigned marks = mark(read) & ((1U << valid) - 1);
    if (N > few_marks) marks = opaque(marks);
    note(tile, marks);
    const gang_count count = detail::count_marks<N>(marks);
    if (N >= 8 && count.all == 0) return;
    Item* next = room.items + (kept + count.before);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if ((marks & 1U << i) == 0) continue;
      detail::construct_at(next, Rule::item_of(read[i]));
      keep_order(); // Or the next address comes first, and has to be moved.
      ++next;
    }
    kept += count.all;
  });
  return kept;
}

template <class In, class Out, class Count, class Rule>
struct select_job {
  using summary = std::int64_t;
  using value = kept_t<In, Rule>;
  static constexpr int items = staged_items<In, value>();
  static constexpr bool wants_odd_rounds = false;
  static constexpr bool needs_predecessor = Rule::needs_predecessor;

  GAIT_HOST_DEVICE static constexpr int room_bytes(int rounds) {
    return rounds * gang_size * items * bytes_of<value>;
  }

  __device__ __forceinline__ void operator()(const chunk<summary, items>& chunk) {
    const stage<value> room(chunk.room);
    const int kept = detail::stage_kept(in, rule, chunk, room, [](int, unsigned) {});
    folder<summary, plus> add{};
    const std::int64_t before = chunk.fold_before(kept, add, 0);
    room.write(detail::advanced(out, before), kept);
    if (chunk.ends_range()) detail::assign(*selected, before + kept);
  }

  __device__ __forceinline__ void try_out() {
    const auto read = detail::read_tile<1>(detail::advanced(in, 1), false);
    static_cast<void>(detail::lower<use::writing>(out));
    detail::assign(*detail::advanced(out, 1), Rule::item_of(read[0]));
    detail::assign(*selected, std::int64_t{rule.try_out(read[0])});
  }

  In in;
  Out out;
  Count selected;
  Rule rule;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
