#pragma once

#include "../../../collective/segmented_scan.hpp"
#include "select.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

#ifndef GAIT_TUNE_KEYED_BYTES
#define GAIT_TUNE_KEYED_BYTES 32
#endif
#ifndef GAIT_TUNE_KEYED_LIGHT
#define GAIT_TUNE_KEYED_LIGHT true
#endif
/// The `Runs` of a zip of keys and items. Those are folded as they are read, and each head puts the
/// fold of the run before it in the place that its key has.
template <class In, class T, class Op>
class folded_runs {
  static constexpr int N = run_items<In, GAIT_TUNE_KEYED_BYTES>();

public:
  using keeps = keeps_first_column;
  using policy = ordered_policy<
      N, In,
      std::conditional_t<(sizeof(T) > 8 || sizeof(kept_t<In, keeps>) <= 8), T, kept_t<In, keeps>>,
      GAIT_TUNE_KEYED_LIGHT>;
  static constexpr int reused_bytes = 0;

  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) { return rounds * N * bytes_of<T>; }

  __device__ __forceinline__ folded_runs(unsigned char* room, folder<T, Op>& fold, const T& init)
      : results_(room), fold_(fold), init_(init), open_(init) {}

  __device__ __forceinline__ void add(const array<value_t<In>, N>& read, kept_items heads) {
    const auto item = [&](int i) { return static_cast<T>(gait::get<1>(read[i])); };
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

/// The keys are compacted as by `unique`. The `Runs` have:
///
///     keeps, policy                    which part of an item is its key, and an `ordered_policy`
///     lane_bytes(rounds)               their shared memory
///     reused_bytes                     how much of the keys' they need, once those are written
///     add(items, heads)                takes a tile
///     open(tile, heads)                the value of the warp's `open_fold`
///     write(tile, out, before, heads)  writes the result of each run that one of its heads ends
template <class Runs, class In, class Keys, class Out, class Total, class Equal, class Op, class T>
struct reduce_by_key_agent {
  using aggregate = open_fold<T>;
  using rule_type = run_heads<Equal, typename Runs::keeps>;
  using key = kept_t<In, rule_type>;
  using policy = typename Runs::policy;
  static constexpr int item_bytes = bytes_of<value_t<In>>;
  static constexpr int traffic = greater(policy::source.traffic, 1);
  static constexpr bool wants_odd_rounds = false;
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
    const shared_array<key> room(own.room);
    Runs runs(backend::uniform(own.room + warp_lanes * key_bytes(own.rounds)), fold, init);
    const int heads = detail::compact(
        in, rule, own, room, [&](const auto& read, kept_items kept) { runs.add(read, kept); });

    const aggregate here{heads, runs.open(own, heads)};
    folder<aggregate, join_open_folds<T, Op>> join{{fold}};
    const aggregate before = own.earlier.prefix(here, join, {0, init});
    if (heads > 0) {
      room.write(detail::advanced(keys, before.heads), heads);
      runs.write(own, out, before, heads);
    }

    if (!own.ends_range()) return;
    const aggregate all = join(before, here);
    if (all.heads > 0) detail::assign(*detail::advanced(out, all.heads - 1), all.value);
    detail::assign(*total, all.heads);
  }

  In in;
  Keys keys;
  Out out;
  Total total;
  rule_type rule;
  folder<T, Op> fold;
  T init;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
