#pragma once

#include "../../../lowering/optional_fetch.hpp"
#include "../../count.hpp"
#include "bit_logic.hpp"
#include "node_iterator.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Which bits of a range of `count` a cell has, if the first cell starts `lead` bits before it.
template <class Count>
struct cell_grid {
  struct bit_range {
    std::int64_t first;
    int skipped; ///< The cell's bits before that one.
    int count;
  };

  auto cells() const { return detail::scaled<32>(count, 1, lead + 31); }

  __device__ __forceinline__ bit_range of_cell(std::int64_t cell) const {
    const int skipped = cell == 0 ? lead : 0;
    const std::int64_t first = 32 * cell - lead + skipped;
    return {first, skipped, valid_items(detail::read_count(count) - first, 32 - skipped)};
  }

  Count count;
  int lead;
};

/// The cells of some `bit_logic`. Bits outside the range are 0.
template <class It, class Count>
struct bit_cells_node {
  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile all = spaced_items<std::uint32_t>(4, false);
    all.traffic *= bit_logic<It>::bitmaps;
    all.held_bytes = 5 * bit_logic<It>::bitmaps;
    all.wide_columns = bit_logic<It>::bitmaps;
    all.max_tile_items = all.tile_items;
    return all;
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE bit_cells_node slice(std::int64_t n, step<1> /*by*/) const {
    return {logic, grid, index + n};
  }

  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& /*visit*/) const {}

  /// A call that is not `inner` is rare, and a constant says which it is wherever speed matters.
  template <int N>
  __device__ __forceinline__ auto fetch(bool inner) const {
    return [*this, whole = optional_fetch<inner_cells, N>(inner && N > 1, {logic, -grid.lead},
                                                          index, true)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 if (whole) return whole();
                 return detail::read_in_a_loop<std::uint32_t, N>([&](int i) { return read(i); });
               };
  }

  template <int N>
  __device__ __forceinline__ ready<std::uint32_t, N>
  fetch_partly(const partial_tile<N>& tile) const {
    return {tile.once_each([&](int i) { return read(tile.places[i]); })};
  }

  bit_logic<It> logic;
  cell_grid<Count> grid;
  std::int64_t index;

private:
  struct inner_cells {
    __device__ __forceinline__ inner_cells slice(std::int64_t n, step<1> /*by*/) const {
      return {logic, bit + 32 * n};
    }
    template <int N>
    __device__ __forceinline__ auto fetch(bool /*inner*/) const {
      return logic.template fetch<N>(bit);
    }

    const bit_logic<It>& logic;
    std::int64_t bit;
  };

  __device__ __forceinline__ std::uint32_t read(std::int64_t i) const {
    const auto own = grid.of_cell(index + i);
    return (logic.read(own.first, own.count) & low_bits(own.count)) << own.skipped;
  }
};

template <class It, class Count>
auto cells_of(const It& bits, const cell_grid<Count>& grid) {
  return detail::iterator_over<use::reading, std::uint32_t>(
      bit_cells_node<It, Count>{bit_logic<It>(bits), grid, 0});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
