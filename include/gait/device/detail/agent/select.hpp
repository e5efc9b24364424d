#pragma once

#include "../policy/ordered.hpp"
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

/// Puts the items that a warp keeps side by side in `room`, and returns how many they are. It tells
/// `note(tile, flags)` which those of each tile were.
template <class In, class Rule, class Tile, class Item, class Note>
__device__ __forceinline__ int compact(const In& in, Rule& rule, const Tile& own,
                                       shared_array<Item> room, Note note) {
  constexpr int N = Tile::N;
  auto flag = rule.flagger(in, own);
  int kept = 0;
  own.read(in, [&](int tile, const auto& loaded, int valid) {
    const auto& read = detail::widened_once(loaded);
    // Seen through, many would be tested in parts, each of which takes a register.
    unsigned flags = flag(read) & ((1U << valid) - 1);
    if (N > few_flags) flags = opaque(flags);
    note(tile, flags);
    const warp_count count = detail::count_flags<N>(flags);
    if (N >= 8 && count.all == 0) return;
    shared_array<Item> next(room.items + (kept + count.before));
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if ((flags & 1U << i) == 0) continue;
      next.put(0, Rule::item_of(read[i]));
      keep_order(); // Or the next address comes first, and has to be moved.
      ++next.items;
    }
    kept += count.all;
  });
  return kept;
}

template <class In, class Out, class Count, class Rule>
struct select_agent {
  using aggregate = std::int64_t;
  using held = kept_t<In, Rule>;
  using policy = ordered_policy<items_to_load<held>(source_t<In>::leaves()), In, held>;
  static constexpr int traffic = greater(policy::source.traffic, 1);
  static constexpr bool wants_odd_rounds = false;
  static constexpr bool needs_predecessor = Rule::needs_predecessor;

  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) {
    return rounds * policy::items * bytes_of<held>;
  }

  __device__ __forceinline__ void operator()(const warp_tile<aggregate, policy>& own) {
    const shared_array<held> room(own.room);
    const int kept = detail::compact(in, rule, own, room, [](int, unsigned) {});
    folder<aggregate, plus> add{};
    const std::int64_t before = own.earlier.prefix(kept, add, 0);
    room.write(detail::advanced(out, before), kept);
    if (own.ends_range()) detail::assign(*selected, before + kept);
  }

  In in;
  Out out;
  Count selected;
  Rule rule;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
