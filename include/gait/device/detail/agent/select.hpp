#pragma once

#include "../schedule/ordered_agent.hpp"
#include "select_rules.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Rule>
using kept_t = decltype(Rule::item_of(detail::declval<const value_t<In>&>()));

/// What a lane keeps of one of its tiles.
struct kept_items {
  int tile;
  int valid;      ///< How many of its items belong to the range.
  unsigned flags; ///< Which of them are kept.
  int before;     ///< How many the warp keeps before those.
  bool are_any;   ///< Whether any lane keeps one in this round.
};

struct compacted {
  int items;
  int rounds;
};

/// Puts the items that a warp keeps side by side in `room`. It shows each tile to `note(items,
/// kept)`. If the tile `MayBeOversubscribed`, it stops where a further round might not fit.
template <bool MayBeOversubscribed, class In, class Rule, class Tile, class Item, class Note>
__device__ __forceinline__ compacted compact(const In& in, Rule& rule, const Tile& own,
                                             shared_array<Item> room, Note note) {
  constexpr int N = Tile::N;
  auto flag = rule.template flagger<N>(in, own);
  int kept = 0;
  const auto take = [&](int tile, const auto& loaded, int valid) {
    const auto& read = detail::widened_once(loaded);
    // Seen through, many would be tested in parts, each of which takes a register.
    unsigned flags = flag(read) & ((1U << valid) - 1);
    if (N > few_flags) flags = opaque(flags);
    const warp_count count = detail::count_flags<N>(flags);
    note(read, kept_items{tile, valid, flags, kept + count.before, count.all > 0});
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
  };
  const int rounds = own.read_while(in, take, [&] {
    if (!MayBeOversubscribed) return Tile::policy::tiles;
    return quotient<warp_lanes * N>(own.held_rounds * warp_lanes * N - kept);
  });
  return {kept, rounds};
}

template <class In, class Out, class Total, class Rule>
struct select_agent : ordered_agent<loading_policy<In, kept_t<In, Rule>>, kept_t<In, Rule>> {
  using aggregate = std::int64_t;
  using held = kept_t<In, Rule>;
  static constexpr bool needs_predecessor = Rule::needs_predecessor;

  const In& compared() const { return in; }

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    const shared_array<held> room(own.room);
    const int kept =
        detail::compact<false>(in, rule, own, room, [](const auto&, kept_items) {}).items;
    folder<aggregate, plus> add{};
    const std::int64_t before = own.earlier.prefix(kept, add, 0);
    room.write(detail::advanced(out, before), kept);
    if (own.ends_range()) detail::assign(*selected, before + kept);
  }

  In in;
  Out out;
  Total selected;
  Rule rule;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
