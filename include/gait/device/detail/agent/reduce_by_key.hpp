#pragma once

#include "../../../collective/segmented_scan.hpp"
#include "select.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The `Runs` of a zip of keys and items. Those are folded as they are read, and each head puts the
/// fold of the run before it in the place that its key has.
template <class In, class T, class Op>
class folded_runs {
  using key = kept_t<In, keeps_first_column>;
  static constexpr int registers = registers_of<key> + registers_of<T>;
  static constexpr int N = lesser(run_items<In, 3>(), items_within(48, registers));

public:
  using keeps = keeps_first_column;
  using policy = ordered_policy<N, In, std::conditional_t<(sizeof(key) > sizeof(T)), key, T>,
                                is_number<T> && !source_t<In>::leaves().locates_tiles>;
  static constexpr int oversubscription = 4;
  static constexpr int reused_bytes = 0;

  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) { return rounds * N * bytes_of<T>; }

  __device__ __forceinline__ folded_runs(void* room, folder<T, Op>& fold, const T& init)
      : results_(room), fold_(fold), init_(init), open_(init) {}

  __device__ __forceinline__ static T item_of(const value_t<In>& read) {
    return static_cast<T>(gait::get<1>(read));
  }

  __device__ __forceinline__ void add(const array<value_t<In>, N>& read, kept_items heads) {
    const auto item = [&](int i) { return item_of(read[i]); };
    const bool starts_run = (heads.flags & 1U) != 0;
    T running = item(0);
    if (N >= 8 && !heads.are_any && heads.valid == N) {
      running = fold_.of(detail::make_array<T, N>(item));
    } else {
      if (starts_run) running = fold_(init_, running);
      shared_array<T> next(results_.items + (heads.before + (starts_run ? 1 : 0)));
      GAIT_DETAIL_UNROLL
      for (int i = 1; i < N; ++i) {
        if ((heads.flags & 1U << i) != 0) {
          next.put(0, running);
          keep_order();
          ++next.items;
          running = init_;
        }
        if (i < heads.valid) running = fold_(running, item(i));
      }
    }

    // The warp's first lane knows nothing of what lies before it, and so counts as a head.
    const bool is_first = heads.tile == 0;
    if (is_first) starts_with_head_ = starts_run;
    const segmented_warp_scan<T, Op> lanes(running, heads.flags != 0 || is_first, fold_);
    const T before = lanes.before_own_lane(open_);
    if (heads.flags != 0 && !is_first) close(heads.before, before, starts_run);
    open_ = lanes.after_lane(highest_bit(backend::vote(heads.valid > 0)), open_);
  }

  template <class Tile>
  __device__ __forceinline__ T open(const Tile& /*own*/, int /*heads*/) const {
    return open_;
  }

  template <class Tile, class Out>
  __device__ __forceinline__ void write(const Tile& /*own*/, const Out& out,
                                        const open_fold<T>& before, int heads) {
    if (lane_in_warp() == 0) close(0, before.value, starts_with_head_);
    backend::sync_warp();
    const int skipped = before.heads == 0 ? 1 : 0; // The range's first head ends no run.
    shared_array<T>(results_.items + skipped)
        .write(detail::advanced(out, before.heads - 1 + skipped), heads - skipped);
  }

private:
  /// Completes a result, which so far has only the items before its head, if there are any.
  __device__ __forceinline__ void close(int run, const T& before, bool has_none) {
    T result = before;
    if (!has_none) result = fold_(before, results_[run]);
    results_.put(run, result);
  }

  shared_array<T> results_;
  folder<T, Op>& fold_;
  const T& init_;
  T open_;
  bool starts_with_head_ = false;
};

/// The keys are compacted as by `unique`.
///
/// A look-back takes as long as to read some 20 KiB, and most tiles have far fewer runs than items.
/// So a tile is oversubscribed: it has more items than there is room for runs. If the room fills
/// up, the rest of the tile is only summed up, and is read again after the look-back.
///
/// The `Runs` have:
///
///     keeps, policy                    which part of an item is its key, and an `ordered_policy`
///     oversubscription                 how many times longer a tile may be
///     item_of(read)                    what is folded; only needed if that is over 1
///     lane_bytes(held_rounds)          their shared memory
///     reused_bytes                     how much of the keys' they need, once those are written
///     add(items, heads)                takes a tile
///     open(tile, heads)                the value of the `open_fold` of all those
///     write(tile, out, before, heads)  writes the result of each run that one of their heads ends
template <class Runs, class In, class Keys, class Out, class Total, class Equal, class Op, class T>
struct reduce_by_key_agent : ordered_agent<typename Runs::policy, value_t<In>> {
  using aggregate = open_fold<T>;
  using rule_type = run_heads<Equal, typename Runs::keeps>;
  using key = kept_t<In, rule_type>;
  using policy = typename Runs::policy;
  static constexpr bool needs_predecessor = true;

  GAIT_HOST_DEVICE static constexpr int key_bytes(int rounds) {
    return greater(4 * ceil_div(rounds * policy::items * bytes_of<key>, 4), Runs::reused_bytes);
  }
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) {
    return key_bytes(rounds) + Runs::lane_bytes(rounds);
  }

  const In& compared() const { return in; }

  template <class Tile>
  __device__ __forceinline__ void operator()(const Tile& own) {
    Tile rest = own;
    aggregate before = fold_front(rest, [&](aggregate front) {
      folder<aggregate, join_open_folds<T, Op>> join{{fold}};
      if constexpr (is_oversubscribed) front = followed_by(front, rest.sparingly());
      return own.earlier.prefix(front, join, {0, init});
    });
    if constexpr (is_oversubscribed) {
      GAIT_DETAIL_NO_UNROLL
      for (auto again = rest.sparingly(); again.count() > 0;) {
        backend::sync_warp();
        before = fold_front(again, [&](const aggregate& /*front*/) {
          backend::sync_warp();
          return before;
        });
      }
    }

    if (!own.ends_range()) return;
    if (before.heads > 0) detail::assign(*detail::advanced(out, before.heads - 1), before.value);
    detail::assign(*total, before.heads);
  }

  In in;
  Keys keys;
  Out out;
  Total total;
  rule_type rule;
  folder<T, Op> fold;
  T init;

private:
  static constexpr bool is_oversubscribed = Runs::oversubscription > 1;

  /// Takes as many runs off `rest` as fit, and writes them after the aggregate
  /// `find_before(theirs)`. That call lets the lanes see what the others have put. It gives the
  /// aggregate of both.
  template <class Tile, class FindBefore>
  __device__ __forceinline__ aggregate fold_front(Tile& rest, FindBefore find_before) {
    const shared_array<key> room(rest.room);
    Runs runs(backend::uniform(rest.room + warp_lanes * key_bytes(rest.held_rounds)), fold, init);
    const compacted heads = detail::compact<is_oversubscribed>(
        in, rule, rest, room, [&](const auto& read, kept_items kept) { runs.add(read, kept); });
    const Tile front = rest.take_front(heads.rounds);
    const aggregate here{heads.items, runs.open(front, heads.items)};
    const aggregate before = find_before(here);
    if (heads.items > 0) {
      room.write(detail::advanced(keys, before.heads), heads.items);
      runs.write(front, out, before, heads.items);
    }
    return join_open_folds<T, Op>{fold}(before, here);
  }

  /// The copies after the range's last item count too, as nobody uses that warp's aggregate.
  template <class Tile>
  __device__ __forceinline__ aggregate followed_by(aggregate front, const Tile& rest) {
    if (rest.count() == 0) return front;
    constexpr int N = policy::items;
    auto flag = rule.template flagger<N>(in, rest);
    int heads = 0;
    rest.read(in, [&](int /*tile*/, const auto& read, int /*valid*/) {
      const unsigned flags = flag(read);
      const auto items = detail::make_array<T, N>([&](int i) { return Runs::item_of(read[i]); });
      const segmented_warp_scan<T, Op> lanes(detail::fold_from_last_head(items, flags, fold, init),
                                             flags != 0, fold);
      front.value = lanes.after_lane(warp_lanes - 1, front.value);
      heads += bit_count(flags);
    });
    front.heads += detail::from_last_lane(backend::warp_sum(heads));
    return front;
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
