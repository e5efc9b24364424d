#pragma once

#include "../backend/warp.hpp"
#include "../tile/detail/cells.hpp"

// Values of any type, between the lanes of a logical warp. Every lane must make each call.

#if GAIT_HAS_GPU
namespace gait::detail {

using backend::lane_mask;
using backend::warp_lanes;

/// Room for something of each warp, on any device.
inline constexpr int min_warp_lanes = 32;

__device__ __forceinline__ int warp_in_block() {
  return backend::uniform(static_cast<int>(threadIdx.x / warp_lanes));
}
__device__ __forceinline__ int lane_in_warp() { return static_cast<int>(threadIdx.x % warp_lanes); }

__device__ __forceinline__ lane_mask lanes_before() { return (lane_mask{1} << lane_in_warp()) - 1; }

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
  return detail::shuffled(value, [=](unsigned cell) { return backend::shuffle(cell, lane); });
}

/// The value of the lane `distance` before; its own if there is none.
template <class T>
__device__ __forceinline__ T from_lane_before(const T& value, int distance = 1) {
  return detail::shuffled(value,
                          [=](unsigned cell) { return backend::shuffle_up(cell, distance); });
}

/// The value of the lane whose number differs in these `bits`.
template <class T>
__device__ __forceinline__ T from_partner(const T& value, int bits) {
  return detail::shuffled(value, [=](unsigned cell) { return backend::shuffle_xor(cell, bits); });
}

/// The value of the lane before. The first lane gets the last one's.
template <class T>
__device__ __forceinline__ T rotated(const T& value) {
  return detail::from_lane(value, (lane_in_warp() + warp_lanes - 1) % warp_lanes);
}

template <class T>
__device__ __forceinline__ T from_last_lane(const T& value) {
  return detail::from_lane(value, warp_lanes - 1);
}

/// Only the group of so many `lanes` need make this call.
template <class T>
__device__ __forceinline__ T from_first_in_group(const T& value, int lanes) {
  return detail::shuffled(value,
                          [=](unsigned cell) { return backend::first_in_group(cell, lanes); });
}

using backend::bit_count;
using backend::highest_bit;
using backend::lowest_bit;

} // namespace gait::detail
#endif
