#pragma once

#include "../detail/fold.hpp"
#include "warp.hpp"

// Folds that start afresh at each head: the first item of a segment or of a run.

#if GAIT_HAS_GPU
namespace gait::detail {

/// What consecutive items leave to those after them.
template <class T>
struct open_fold {
  std::int64_t heads; ///< It is 0 only if they have none.
  T value;            ///< The fold from the last head on, or else of them all.
};

template <class T, class Op>
struct join_open_folds {
  __device__ __forceinline__ open_fold<T> operator()(const open_fold<T>& a, open_fold<T> b) {
    if (b.heads == 0) b.value = fold(a.value, b.value);
    b.heads += a.heads;
    return b;
  }

  folder<T, Op> fold;
};

/// Folds each item into `running`, which starts afresh from `init` where one has a flag, and gives
/// what that was after it if `Inclusive`, or before.
template <bool Inclusive, class Result, class T, class Op, class Item, int N>
__device__ __forceinline__ array<Result, N> scan_from_heads(T& running, const array<Item, N>& items,
                                                            unsigned flags, folder<T, Op>& fold,
                                                            const T& init) {
  return detail::make_array<Result, N>([&](int i) -> T {
    if ((flags & 1U << i) != 0) running = init;
    const T before = running;
    running = fold(before, static_cast<T>(items[i]));
    if constexpr (Inclusive) {
      return running;
    } else {
      return before;
    }
  });
}

/// The `open_fold` value of such items.
template <class T, class Op, class Item, int N>
__device__ __forceinline__ T fold_from_last_head(const array<Item, N>& items, unsigned flags,
                                                 folder<T, Op>& fold, const T& init) {
  auto running = static_cast<T>(items[0]);
  if ((flags & 1U) != 0) running = fold(init, running);
  GAIT_DETAIL_UNROLL
  for (int i = 1; i < N; ++i) {
    if ((flags & 1U << i) != 0) running = init;
    running = fold(running, static_cast<T>(items[i]));
  }
  return running;
}

/// A scan of the lanes' open folds. Every lane must make each call. A `carry` is the value of the
/// open fold before the first lane.
template <class T, class Op>
class segmented_warp_scan {
public:
  __device__ __forceinline__ segmented_warp_scan(const T& value, bool has_head, folder<T, Op>& fold)
      : fold_(fold), through_(value), heads_(backend::vote(has_head)) {
    const int lane = lane_in_warp();
    const int reach = has_head ? 0 : lane - highest_bit((heads_ & lanes_before()) | 1U);
    GAIT_DETAIL_UNROLL
    for (int distance = 1; distance < warp_lanes; distance *= 2) {
      const T before = detail::from_lane_before(through_, distance);
      if (distance <= reach) through_ = fold(before, through_);
    }
  }

  __device__ __forceinline__ open_fold<T> total() const {
    return {heads_ != 0 ? 1 : 0, detail::from_last_lane(through_)};
  }

  __device__ __forceinline__ T before_own_lane(const T& carry) const {
    T before = detail::from_lane_before(through_);
    if ((heads_ & lanes_before()) == 0) before = fold_(carry, before);
    if (lane_in_warp() == 0) before = carry;
    return before;
  }

  /// No lane after that one has a head.
  __device__ __forceinline__ T after_lane(int lane, const T& carry) const {
    T after = detail::from_lane(through_, lane);
    if (heads_ == 0) after = fold_(carry, after);
    return after;
  }

private:
  folder<T, Op>& fold_;
  T through_;
  lane_mask heads_;
};

} // namespace gait::detail
#endif
