#pragma once

#include "../../block/detail/warp_team.hpp"
#include "map_shape.hpp"

// The kernel behind copy and adjacent difference: out[i] is a function of the input at and near i.
//
// The range is cut into tiles at the places where the output is aligned, since a misaligned load
// costs only a shift but a misaligned store costs bandwidth. A tile is ragged if it is near an end
// of the range, or comes out longer or shorter than N, as between pitched rows. The warp does those
// together, an item a lane, while the loads of its other tiles are in flight.
//
// A job says what to compute:
//   fetch<N>(node)     starts on the N results of the inner tile at `node`, as a node's fetch does
//   item(in, out, i)   writes one result

#if GAIT_HAS_GPU
namespace gait::detail {

template <class In, class Out, class = void>
inline constexpr bool is_copyable = false;
template <class In, class Out>
inline constexpr bool is_copyable<In, Out, std::enable_if_t<is_loadable<In>>> =
    is_storable<Out, value_t<In>>;

/// Writes the results of the `ragged` lanes' tiles, where lane 0 has tile `first_tile`.
template <int N, class In, class Out, class Job>
__device__ __forceinline__ void map_ragged(const In& in, const Out& out, std::int64_t count,
                                           Job& job, std::int64_t first_tile, int lane,
                                           backend::lane_mask ragged) {
  const auto sink = detail::lower<use::writing>(out);
  const auto edge = [&](std::int64_t tile) {
    const int skew = detail::skew_at<N>(sink, tile * N);
    return clamp<std::int64_t>(tile * N - skew, 0, count);
  };
  while (ragged != 0) {
    // Adding the lowest set bit carries through the lowest run of ragged tiles, and clears it.
    const backend::lane_mask lowest = ragged & (~ragged + 1);
    const backend::lane_mask rest = ragged & (ragged + lowest);
    const std::int64_t tile = first_tile + backend::count_lanes(lowest - 1);
    const std::int64_t end = edge(tile + backend::count_lanes(ragged ^ rest));
    GAIT_DETAIL_NO_UNROLL
    for (std::int64_t i = edge(tile) + lane; i < end; i += backend::warp_size()) {
      job.item(in, out, i);
    }
    ragged = rest;
  }
}

struct tile_place {
  int offset;   ///< Of its first item, from the thread's index.
  bool regular; ///< Whether the tile is inner, and has N items.
};

template <class Shape, class In, class Out, class Job>
__device__ __forceinline__ void map_block(std::int64_t block, const In& in, const Out& out,
                                          std::int64_t count, Job& job) {
  constexpr int N = Shape::items;
  constexpr int tiles = Shape::tiles;
  static_assert(3 * N <= Shape::threads, "A range without an inner tile takes a thread an item.");
  const std::int64_t first = block * Shape::block_tiles + threadIdx.x;
  if (count < 3 * N) {
    if (first < count) job.item(in, out, first);
    return;
  }

  // One long step and then short ones, which rows take without dividing. Past the range, a node is
  // only an address.
  const std::int64_t index = first * N;
  const auto whole_sink = detail::lower<use::writing>(out);
  const auto source = detail::moved(detail::lower<use::reading>(in), index);
  const auto sink = detail::moved(whole_sink, index);
  const auto& skew_source = sink_t<Out>::leaves().has_rows ? sink : whole_sink;
  const auto places = detail::make_array<tile_place, tiles>([&](int k) {
    const int nominal = k * Shape::threads * N;
    const int skew = detail::skew_at<N>(skew_source, nominal);
    return tile_place{nominal - skew, index + nominal - skew >= N &&
                                          index + nominal + 2 * N <= count &&
                                          detail::skew_at<N>(skew_source, nominal + N) == skew};
  });

  // Without a branch the loads overlap, so a ragged tile has a stand-in. It is one of the thread's
  // own, since another's may have been overwritten, and a functor must never see that. A thread
  // that has none may load any inner tile, but leaves before the bytes become items.
  std::int64_t stand_in = N - index;
  unsigned irregular = 0;
  unsigned ragged = 0;
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < tiles; ++k) {
    if (places[k].regular) stand_in = places[k].offset;
    irregular |= places[k].regular ? 0 : 1U << k;
    ragged |= places[k].regular || index + places[k].offset >= count ? 0 : 1U << k;
  }
  const warp_team<> team{lane_of(static_cast<int>(threadIdx.x)),
                         backend::ballot(irregular != 0) == 0};
  const auto only_ragged_work = [&] {
    if (team.together) return false;
    GAIT_DETAIL_NO_UNROLL
    for (int k = 0; k < tiles; ++k) {
      detail::map_ragged<N>(in, out, count, job, first + k * Shape::threads - team.lane, team.lane,
                            backend::ballot((ragged >> k & 1) != 0));
    }
    return irregular == (1U << tiles) - 1;
  };

  constexpr bool fetch_runs_code = source_t<In>::leaves().fetch_runs_code;
  if (fetch_runs_code && only_ragged_work()) return;
  const auto start = [&](int k) {
    return job.template fetch<N>(
        detail::moved(source, places[k].regular ? places[k].offset : stand_in));
  };
  auto pending = detail::make_array<decltype(start(0)), tiles>(start);
  if (!fetch_runs_code && only_ragged_work()) return;

  // All before any store, so that the loads behind indices overlap too.
  const auto results =
      detail::make_array<decltype(pending[0]()), tiles>([&](int k) { return pending[k](); });
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < tiles; ++k) {
    if (places[k].regular) {
      detail::write_tile(detail::moved(sink, places[k].offset), results[k], team);
    }
  }
}

template <class Shape, class In, class Out, class Job>
__global__ void __launch_bounds__(Shape::threads)
    map_kernel(std::int64_t blocks_before, In in, Out out, std::int64_t count, Job job) {
  detail::map_block<Shape>(blocks_before + blockIdx.x, in, out, count, job);
}

template <class In, class Out, class Job>
status_t map(const In& in, const Out& out, std::int64_t count, const Job& job, stream_t stream) {
  if (count == 0) return success;
  return detail::with_map_items(in, out, [&](auto items) {
    constexpr int N = decltype(items)::value;
    using shape = block_shape<N, tiles_in_flight<N, In>(), map_threads<N, In, Out>()>;
    // The skew can push the last items into one more tile.
    const std::int64_t tiles = ceil_div<std::int64_t>(count, N) + 1;
    return detail::launch_blocks<shape::threads>(map_kernel<shape, In, Out, Job>,
                                                 ceil_div<std::int64_t>(tiles, shape::block_tiles),
                                                 stream, in, out, count, job);
  });
}

} // namespace gait::detail
#endif
