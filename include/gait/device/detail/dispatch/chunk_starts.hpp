#pragma once

#include "../agent/scan.hpp"
#include "../schedule/ordered.hpp"
#include "../schedule/segment_walk.hpp"
#include "scratch.hpp"

// The first pass of a run-length decode. It keeps only the offset of each chunk of runs, so that
// the scratch memory is small. The expansion works out the rest again.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A sum of numbers that are not negative, which stops at the greatest `std::int64_t`.
struct capped_plus {
  __device__ __forceinline__ std::int64_t operator()(std::int64_t a, std::int64_t b) const {
    return a + lesser<std::int64_t>(b, INT64_MAX - a);
  }
};

/// A warp adds the lengths of a chunk. One past the last has none.
template <class Lengths, class Count>
__global__ void __launch_bounds__(block_threads)
    chunk_sums_kernel(grid_number grid, Lengths lengths, Count runs, std::int64_t* sums,
                      std::int64_t chunks) {
  using length = value_t<Lengths>;
  constexpr int N = lesser(items_to_load<length>(source_t<Lengths>::leaves()),
                           chunk_runs / backend::max_warp_lanes);
  using add = std::conditional_t<sizeof(length) < sizeof(std::int64_t), plus, capped_plus>;
  const std::int64_t count = detail::read_count(runs);
  const std::int64_t chunk = grid.block() * (block_threads / warp_lanes) + warp_in_block();
  if (chunk >= chunks) return;

  const std::int64_t first = lesser(chunk * chunk_runs, count);
  const auto own = detail::tile_to_read<ordered_policy<N, Lengths, length>>(
      chunk_runs / (warp_lanes * N), first, count);
  folder<std::int64_t, add> fold{};
  std::int64_t sum = 0;
  own.read(lengths, [&](int /*tile*/, const auto& read, int valid) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i)
      sum = fold(sum, detail::clamped(i < valid ? read[i] : length{0}, INT64_MAX));
  });
  sum = detail::warp_scan(sum, fold);
  if (lane_in_warp() == warp_lanes - 1) sums[chunk] = sum;
}

/// Calls `run(starts)`, with where each chunk starts in the output, and then the total.
template <class Lengths, class Count, class Scratch, class Run>
status_t with_chunk_starts(const Lengths& lengths, const Count& runs, const Scratch& scratch,
                           Run run) {
  const auto chunks = ceil_div<std::int64_t>(detail::most_of(runs), chunk_runs) + 1;
  const auto scan = [&](std::int64_t* sums, const auto& its) {
    using agent =
        scan_agent<std::false_type, std::int64_t*, std::int64_t*, capped_plus, std::int64_t>;
    return detail::run_ordered(agent{{}, sums, sums, {}, 0}, chunks, its);
  };
  return detail::lend_beside<std::int64_t>(
      scratch, chunks, [&](const auto& asked) { return scan(nullptr, asked); },
      [&](std::int64_t* sums, const auto& rest) {
        constexpr int fewest_warps = block_threads / backend::max_warp_lanes;
        status_t status = detail::launch_blocks(chunk_sums_kernel<Lengths, Count>,
                                                {ceil_div<std::int64_t>(chunks, fewest_warps)},
                                                scratch.stream, lengths, runs, sums, chunks);
        if (status == success) status = scan(sums, rest);
        return status == success ? run(static_cast<const std::int64_t*>(sums)) : status;
      });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
