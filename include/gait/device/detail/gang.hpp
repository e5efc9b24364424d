#pragma once

#include "../../backend/gang.hpp"
#include "../../detail/fold.hpp"
#include "../../tile/detail/word.hpp"

// Values of any type, between the lanes of a gang. Every lane must make each call.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline constexpr int gang_size = 32;

__device__ __forceinline__ int gang_in_block() {
  return backend::gang_uniform(static_cast<int>(threadIdx.x / gang_size));
}
__device__ __forceinline__ int lane_in_gang() { return static_cast<int>(threadIdx.x % gang_size); }

/// Of a number that is not negative, by a power of two: one shift.
template <unsigned Divisor>
__device__ __forceinline__ int quotient(int number) {
  return static_cast<int>(static_cast<unsigned>(number) / Divisor);
}

template <class T>
using cells_for = cells<ceil_div(bytes_of<T>, 4)>;

template <class T>
__device__ __forceinline__ cells_for<T> to_cells(const T& value) {
  cells_for<T> cell{};
  detail::pack<largest_unit(bytes_of<T>, 4)>(cell, 0, value);
  return cell;
}

template <class T>
__device__ __forceinline__ T from_cells(const cells_for<T>& cell) {
  return detail::unpack<T, largest_unit(bytes_of<T>, 4)>(cell, 0);
}

template <class T, class Shuffle>
__device__ __forceinline__ T shuffled(const T& value, Shuffle shuffle) {
  auto cell = detail::to_cells(value);
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < cell.size(); ++i) cell[i] = shuffle(cell[i]);
  return detail::from_cells<T>(cell);
}

template <class T>
__device__ __forceinline__ T from_lane(const T& value, int lane) {
  return detail::shuffled(value, [=](unsigned cell) { return backend::gang_shuffle(cell, lane); });
}

/// The value of the lane `distance` before; its own if there is none.
template <class T>
__device__ __forceinline__ T from_lane_before(const T& value, int distance = 1) {
  return detail::shuffled(value,
                          [=](unsigned cell) { return backend::gang_shuffle_up(cell, distance); });
}

/// The fold of the values up to and including this lane's. That of a lane from `lanes` on is of no
/// use.
template <class T, class Op>
__device__ __forceinline__ T gang_scan(const T& value, folder<T, Op>& fold, int lanes = gang_size) {
  if constexpr (takes_anything<Op, T> && !std::is_same_v<T, bool>) {
    return static_cast<T>(backend::gang_sum(+value)); // A byte is shuffled as an int anyway.
  } else {
    const int lane = lane_in_gang();
    T result = value;
    GAIT_DETAIL_UNROLL
    for (int distance = 1; distance < gang_size; distance *= 2) {
      const T before = detail::from_lane_before(result, distance);
      if (distance <= lane && lane < lanes) result = fold(before, result);
    }
    return result;
  }
}

using backend::bit_count;
using backend::highest_bit;
using backend::lowest_bit;

struct gang_count {
  int before; ///< In the lanes before this one.
  int all;
};

/// So many are quickest kept as conditions, and voted on.
inline constexpr int few_marks = 4;

/// Counts the bits of each lane's `marks`, which has at most `Bits`.
template <int Bits>
__device__ __forceinline__ gang_count count_marks(unsigned marks) {
  if constexpr (Bits <= few_marks) {
    gang_count count{0, 0};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < Bits; ++i) {
      const unsigned votes = backend::gang_vote((marks & 1U << i) != 0);
      count.before += bit_count(votes & ((1U << lane_in_gang()) - 1));
      count.all += bit_count(votes);
    }
    return count;
  } else {
    const int through = backend::gang_sum(bit_count(marks));
    return {through - bit_count(marks), detail::from_lane(through, gang_size - 1)};
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
