#pragma once

#include "posted.hpp"
#include "shared_array.hpp"

// Folds whose result every thread gets, among threads that are counted at run time. Only the first
// `busy` threads bring a value, so no identity element is needed.

#if GAIT_HAS_GPU
namespace gait::detail {

/// Among a group of so many `lanes`, all of which are busy. Other groups need not call it. Every
/// lane takes the first one's result, since an operator may commute only up to ties and rounding.
template <class T, class Fold>
__device__ __forceinline__ T fold_in_group(T value, Fold& fold, int lanes) {
  if (lanes == 1) return value;
  if (backend::may_shuffle_as_warp()) {
    detail::for_each_unrolled<5>(highest_bit(static_cast<lane_mask>(lanes)),
                                 [&](int k) GAIT_DETAIL_INLINE_LAMBDA {
                                   value = fold(value, detail::from_partner(value, 1 << k));
                                 });
    return detail::from_lane(value, lane_in_warp() & -lanes);
  }
  GAIT_DETAIL_NO_UNROLL
  for (int bit = 1; bit < lanes; bit *= 2) {
    value = fold(value, detail::shuffled(value, [=](unsigned cell) {
                   return backend::shuffle_xor_in_group(cell, bit, lanes);
                 }));
  }
  return detail::from_first_in_group(value, lanes);
}

/// Among a warp. Only its first lane gets the result.
template <class T, class Fold>
__device__ __forceinline__ T fold_in_warp(T value, Fold& fold, int busy) {
  if (busy >= warp_lanes) {
    GAIT_DETAIL_UNROLL
    for (int bit = 1; bit < warp_lanes; bit *= 2)
      value = fold(value, detail::from_partner(value, bit));
    return value;
  }
  GAIT_DETAIL_NO_UNROLL
  for (int bit = 1; bit < busy; bit *= 2) {
    const T other = detail::from_partner(value, bit);
    if ((lane_in_warp() | bit) < busy) value = fold(value, other);
  }
  return value;
}

/// Among a block of whole warps, or several blocks that run at once. Successive folds alternate
/// between two sets of slots: whoever writes to one again has seen that all have left it.
class block_team {
public:
  using slot = posted<array<unsigned char, max_held_bytes>>;

  /// The shared memory for a block of so many `threads`.
  GAIT_HOST_DEVICE static constexpr int shared_bytes(int threads) {
    return 2 * (threads / min_warp_lanes) * max_held_bytes;
  }

  /// This is number `block` of the `blocks`, which have no fewer threads each. If there are
  /// several, they share two `slots` for each, which start as zeros.
  __device__ __forceinline__ block_team(unsigned char* shared, slot* slots, int block, int blocks)
      : shared_(shared), slots_(slots), block_(block), blocks_(blocks) {}

  template <class T, class Fold>
  __device__ __forceinline__ T fold(const T& value, Fold& op, int busy) {
    const T of_block = fold_in_block(value, op, busy);
    if (blocks_ == 1) return of_block;

    const auto rank = static_cast<int>(threadIdx.x);
    slot* const slots = slots_ + ++epoch_ % 2 * static_cast<unsigned>(blocks_);
    if (rank == 0) reinterpret_cast<posted<T>&>(slots[block_]).post(of_block, epoch_);
    const auto& other = reinterpret_cast<const posted<T>&>(slots[lesser(rank, blocks_ - 1)]);
    return fold_in_block(other.await(rank < blocks_, of_block, epoch_), op, blocks_);
  }

private:
  template <class T, class Fold>
  __device__ __forceinline__ T fold_in_block(const T& value, Fold& op, int busy) {
    half_ = shared_bytes(static_cast<int>(blockDim.x)) / 2 - half_;
    const shared_array<T> of_warp(shared_ + half_);
    const int warp = warp_in_block();
    const T folded = detail::fold_in_warp(value, op, busy - warp * warp_lanes);
    if (lane_in_warp() == 0) of_warp.put(warp, folded);
    __syncthreads();
    return of_warp.fold(of_warp[0], op, 1, quotient<warp_lanes>(busy + warp_lanes - 1));
  }

  unsigned char* shared_;
  slot* slots_;
  int block_;
  int blocks_;
  int half_ = 0;            ///< The byte of shared memory that the last fold started at.
  std::uint32_t epoch_ = 0; ///< How many folds the blocks have shared.
};

} // namespace gait::detail
#endif
