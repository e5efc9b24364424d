#pragma once

#include "../../detail/fold.hpp"
#include "chunk.hpp"

// A rule says which items are kept. It has:
//
//   needs_predecessor        as for a job
//   marker(in, chunk)        a function from each round's tile to a bit for each item that is kept
//   item_of(read)            what is written for one
//   try_out(read)            as for a job

#if GAIT_HAS_GPU
namespace gait::detail {

template <int N, class Keeps>
__device__ __forceinline__ unsigned marks_of(Keeps keeps) {
  unsigned marks = 0;
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (keeps(i)) marks |= 1U << i;
  }
  return marks;
}

struct keeps_whole_items {
  template <class Item>
  __device__ __forceinline__ static Item item_of(const Item& read) {
    return read;
  }
};

template <class Predicate>
struct where : keeps_whole_items {
  static constexpr bool needs_predecessor = false;

  template <class In, class Summary, int N>
  __device__ __forceinline__ auto marker(const In& /*in*/, const chunk<Summary, N>& /*chunk*/) {
    return [this](const auto& read) {
      return detail::marks_of<N>([&](int i) { return static_cast<bool>(predicate(read[i])); });
    };
  }

  template <class Item>
  __device__ __forceinline__ bool try_out(const Item& read) {
    return static_cast<bool>(predicate(read));
  }

  Predicate predicate;
};

struct has_flag {
  template <class Pair>
  __device__ __forceinline__ bool operator()(const Pair& read) const {
    return static_cast<bool>(gait::get<1>(read));
  }
};

/// For a zip of the items and their flags.
struct where_flagged : where<has_flag> {
  template <class Item, class Flag>
  __device__ __forceinline__ static Item item_of(const tuple<Item, Flag>& read) {
    return gait::get<0>(read);
  }
};

/// The first item of each run.
template <class Equal>
struct run_heads : keeps_whole_items {
  static constexpr bool needs_predecessor = true;

  template <class In, class Summary, int N>
  __device__ __forceinline__ auto marker(const In& in, const chunk<Summary, N>& chunk) {
    using item = value_t<In>;
    cells_for<item> last{}; // The last lane keeps it for the first, from one round to the next.
    if (chunk.saved != nullptr) {
      last = *static_cast<const cells_for<item>*>(chunk.saved);
    } else if (chunk.left > 0) {
      last =
          detail::to_cells<item>(*detail::advanced(in, greater<std::int64_t>(chunk.first - 1, 0)));
    }
    const int lane = lane_in_gang();
    return [this, last, lane, starts = chunk.first == 0 && lane == 0](const auto& read) mutable {
      const auto own = detail::to_cells(read[N - 1]);
      if (lane < gang_size - 1) last = own;
      const auto before =
          detail::from_cells<item>(detail::from_lane(last, (lane + gang_size - 1) % gang_size));
      unsigned marks = detail::marks_of<N>([&](int i) {
        return !static_cast<bool>(i == 0 ? equal(before, read[0]) : equal(read[i - 1], read[i]));
      });
      if (starts) marks |= 1;
      starts = false;
      last = own;
      return marks;
    };
  }

  template <class Item>
  __device__ __forceinline__ bool try_out(const Item& read) {
    return static_cast<bool>(equal(read, read));
  }

  Equal equal;
};

template <class In, class Rule>
using kept_t = decltype(Rule::item_of(detail::declval<const value_t<In>&>()));

/// Puts the items that a chunk keeps side by side in `room`, and returns how many they are. It
/// tells `note(tile, marks)` which those of each tile were.
template <class In, class Rule, class Summary, int N, class Item, class Note>
__device__ __forceinline__ int stage_kept(const In& in, Rule& rule, const chunk<Summary, N>& chunk,
                                          stage<Item> room, Note note) {
  auto mark = rule.marker(in, chunk);
  int kept = 0;
  chunk.read(in, [&](int tile, const auto& read, int valid) {
    // Seen through, it would be tested in parts, each of which takes a register.
    const unsigned marks = opaque(mark(read) & ((1U << valid) - 1));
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

} // namespace gait::detail
#endif
