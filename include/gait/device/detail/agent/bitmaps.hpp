#pragma once

#include "../../../collective/warp.hpp"
#include "../plan/bit_cells.hpp"
#include "copy.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A copy of cells to those of a bitmap. One at an end keeps the bits that are not the range's, and
/// touches no byte that has none of those.
template <class Count>
struct copy_bits_agent : copy_agent {
  __device__ __forceinline__ void write(std::uint32_t* out, std::int64_t i,
                                        std::uint32_t bits) const {
    const auto own = grid.of_cell(i);
    const std::uint32_t mask = low_bits(own.count) << own.skipped;
    auto* const bytes = reinterpret_cast<unsigned char*>(out + i);
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < 4; ++k) {
      const unsigned replaced = mask >> 8 * k & 0xffU;
      if (replaced != 0)
        bytes[k] = static_cast<unsigned char>((bytes[k] & ~replaced) | bits >> 8 * k);
    }
  }

  cell_grid<Count> grid;
};

struct count_set_bits {
  __device__ __forceinline__ int operator()(std::uint32_t cell) const { return bit_count(cell); }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
