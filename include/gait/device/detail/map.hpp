#pragma once

#include "../../block/detail/warp_team.hpp"
#include "await_reads.hpp"
#include "check_device_code.hpp"
#include "map_shape.hpp"
#include "pack.hpp"
#include "read_ahead.hpp"
#include "row_cut.hpp"

// The kernel behind copy and adjacent difference: out[i] is a function of the input at and near i.
//
// The range is cut into tiles at the places where the output is aligned, since a misaligned load
// costs only a shift but a misaligned store costs bandwidth.
//
// A job says what to compute:
//   may_be_in_place           whether a result may overwrite the item that it comes from
//   fetch<N>(source, place)   starts on the N results of a tile, as a node's fetch does
//   item(in, out, i)          writes one result

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class = void>
inline constexpr bool is_copyable = false;
template <class In, class Out>
inline constexpr bool is_copyable<In, Out, std::enable_if_t<is_loadable<In>>> =
    is_storable<Out, value_t<In>>;

/// Does a thread's tiles of a batch, and calls `meanwhile()` while their loads are in flight.
template <class Shape, class Cut, class In, class Out, class Job, class Meanwhile>
__device__ __forceinline__ void map_batch(const Cut& cut, tile_batch<Shape::threads> batch,
                                          const In& in, const Out& out, Job& job,
                                          Meanwhile meanwhile) {
  const auto places = cut.template places<Shape::tiles>(batch);
  const auto source = cut.origin_of(detail::lower<use::reading>(in), batch);
  const auto start = [&](int k) { return job.template fetch<Shape::items>(source, places[k]); };
  auto pending = detail::make_array<decltype(start(0)), Shape::tiles>(start);
  meanwhile();
  if (!batch.has(0)) return;

  // All before any store, so that the loads behind indices overlap too.
  const auto results =
      detail::make_array<decltype(pending[0]()), Shape::tiles>([&](int k) { return pending[k](); });
  if constexpr (Job::may_be_in_place) detail::await_reads<In>(results);
  const auto sink = cut.origin_of(detail::lower<use::writing>(out), batch);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Shape::tiles; ++k) {
    if (!batch.has(k)) return;
    auto team = detail::team_among<Shape::threads, skew_aligns<sink_t<Out>>>(
        static_cast<int>(threadIdx.x), batch.tiles - k * Shape::threads);
    team.together = team.together && cut.are_adjacent(places[k], team.lane);
    detail::write_tile(sink.slice(places[k].index, places[k].by), results[k], team);
  }
}

/// A few loose items have blocks of their own, after the others, where they hold up no tile. Of
/// those between many rows each block takes a `loose_share`, which is in the cache with its tiles.
///
/// In this order, the parameters of a simple copy fit one line of constant memory. A second would
/// add 2% to a short one.
template <class Shape, class Cut, class In, class Out, class Job>
__global__ void __launch_bounds__(Shape::threads)
    map_kernel(grid_number grid, int loose_share, Job job, Cut cut, In in, Out out) {
  const std::int64_t block = grid.block();
  const auto rank = static_cast<int>(threadIdx.x);
  const std::int64_t first = block * Shape::block_tiles;
  const tile_batch<Shape::threads> batch{
      first, static_cast<int>(lesser<std::int64_t>(cut.tiles - first, Shape::block_tiles))};

  if constexpr (Cut::has_few_loose) {
    if constexpr (map_tuning<Shape::items, In, Out>::reads_ahead) {
      detail::read_ahead<Shape::block_tiles>(cut, first + lead_threads * Shape::tiles, in);
    }
    if (batch.has(0)) return detail::map_batch<Shape>(cut, batch, in, out, job, [] {});
    const int i = -batch.tiles / Shape::block_tiles * Shape::threads + rank;
    if (batch.tiles <= 0 && i < cut.loose) job.item(in, out, cut.loose_index(i));
  } else {
    const auto do_loose_items = [&] {
      const std::int64_t begin = block * loose_share;
      GAIT_DETAIL_NO_UNROLL
      for (int i = rank; i < loose_share && begin + i < cut.loose; i += Shape::threads) {
        job.item(in, out, cut.loose_index(begin + i));
      }
    };
    // A thread without a tile goes along if it can, as a warp that split would wait twice.
    constexpr bool fetches_idly = can_fetch_idly(source_t<In>::leaves());
    if (first + (fetches_idly ? 0 : rank) >= cut.tiles) return do_loose_items();
    detail::map_batch<Shape>(cut, batch, in, out, job, do_loose_items);
  }
}

template <class Shape, class Cut, class In, class Out, class Job>
status_t launch_map(const Cut& cut, const In& in, const Out& out, const Job& job, stream_t stream) {
  auto blocks = ceil_div<std::int64_t>(cut.tiles, Shape::block_tiles);
  int loose_share = 0;
  if constexpr (Cut::has_few_loose) {
    blocks += ceil_div(cut.loose, Shape::threads);
  } else {
    constexpr std::int64_t warp = backend::max_warp_size;
    blocks = greater(blocks, ceil_div<std::int64_t>(cut.loose, 4 * Shape::threads));
    loose_share = static_cast<int>(warp * ceil_div(cut.loose, warp * blocks));
  }
  return detail::launch_blocks(map_kernel<Shape, Cut, In, Out, Job>, {blocks, Shape::threads},
                               stream, loose_share, job, cut, in, out);
}

template <class In, class Out, class Job>
struct map_trial {
  __device__ __forceinline__ void operator()() {
    static_cast<void>(detail::read_tile<1>(in, false));
    static_cast<void>(detail::lower<use::writing>(out));
    job.item(in, out, 1);
  }

  In in;
  Out out;
  Job job;
};

template <class In, class Out, class Job>
status_t map_tiles(const In& in, const Out& out, std::int64_t count, const Job& job,
                   stream_t stream) {
  return detail::with_map_shape(in, out, [&](auto best) {
    using shape = decltype(best);
    constexpr int N = shape::items;
    const auto sink = detail::lower<use::writing>(out);
    const int skew = detail::skew_of(sink);
    if constexpr (N > 1 && sink_t<Out>::leaves().has_rows) {
      common_rows rows;
      sink.visit_memory(rows);
      detail::lower<use::reading>(in).visit_memory(rows);
      if (rows.suit(count, N)) {
        const row_cut<N, shape::threads> cut(count, rows, skew);
        return detail::launch_map<shape>(cut, in, out, job, stream);
      }
    }
    return detail::launch_map<shape>(even_cut<N, shape::threads>(count, skew), in, out, job,
                                     stream);
  });
}

template <class In, class Out, class Job>
status_t map(const In& in, const Out& out, std::int64_t count, const Job& job, stream_t stream) {
  detail::check_device_code<map_trial<In, Out, Job>>();
  if (count == 0) return success;
  if constexpr (sink_t<Out>::leaves().packed_columns == 1) {
    return detail::map_to_bits(in, out, count, job, stream);
  } else {
    return detail::map_tiles(in, out, count, job, stream);
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
