#pragma once

#include "../backend/memory.hpp"
#include "warp.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// A value that one block passes to others, in memory that starts as zeros. Each 4 bytes of it
/// travel in a 64-bit number that also says in which `epoch` they were posted, so nothing needs a
/// fence.
template <class T>
struct posted {
  static constexpr int count = cells_for<T>::size();

  __device__ __forceinline__ void post(const T& value, std::uint32_t epoch = 1) {
    const auto cell = detail::to_cells(value);
    const std::uint64_t mark = std::uint64_t{epoch} << 32;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < count; i += 2) {
      backend::post(numbers + i, {{mark | cell[i], mark | cell[lesser(i + 1, count - 1)]}});
    }
  }

  /// The value, once it has arrived, for a lane that `waits`; for the rest, `other`. Every lane of
  /// the warp calls it.
  __device__ __forceinline__ T await(bool waits, const T& other, std::uint32_t epoch = 1) const {
    auto cell = detail::to_cells(other);
    for (;;) {
      if (waits) waits = !peek(cell, epoch);
      if (backend::vote(waits) == 0) return detail::from_cells<T>(cell);
      backend::pause();
    }
  }

  /// Whole sectors, so that clearing them makes the cache read nothing.
  alignas(max_word_bytes) std::uint64_t numbers[4 * ceil_div<std::size_t>(count, 4)];

private:
  /// Whether all of it has arrived. If so, it is in `cell`.
  __device__ __forceinline__ bool peek(cells_for<T>& cell, std::uint32_t epoch) const {
    std::uint32_t differences = 0;
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < count; i += 2) {
      const auto pair = backend::peek(numbers + i);
      differences |= (static_cast<std::uint32_t>(pair[0] >> 32) ^ epoch) |
                     (static_cast<std::uint32_t>(pair[1] >> 32) ^ epoch);
      cell[i] = static_cast<std::uint32_t>(pair[0]);
      if (i + 1 < count) cell[i + 1] = static_cast<std::uint32_t>(pair[1]);
    }
    return differences == 0;
  }
};

} // namespace gait::detail
#endif
