#pragma once

#include "../../block/detail/warp_team.hpp"
#include "launch.hpp"

// The kernel behind copy and adjacent difference: out[i] is a function of the input at and near i.
//
// The range is cut into tiles at the places where the output is aligned, since a misaligned load
// costs only a shift but a misaligned store costs bandwidth. A tile is ragged if it is near an end
// of the range, or comes out longer or shorter than N, as between pitched rows. The warp does those
// together, an item a lane, while the loads of its other tiles are in flight.
//
// A job says what to compute:
//   fetch<N>(in, i)    starts on the N results of an inner tile, as tile_access::fetch does
//   item(in, out, i)   writes one result

#if GAIT_HAS_GPU
namespace gait::detail {

template <class In, class Out, class = void>
inline constexpr bool is_copyable = false;
template <class In, class Out>
inline constexpr bool is_copyable<In, Out, std::enable_if_t<is_loadable<In>>> =
    is_storable<Out, value_t<In>>;

/// In a small block, a warp with ragged tiles keeps few others' registers waiting. Single items
/// need a large one, or the device would spend its time starting blocks.
template <int N>
inline constexpr int map_threads = N == 1 ? block_threads : 64;

/// Items a tile: neighbouring threads write neighbouring words, or else neighbouring items.
template <class In, class Out>
inline constexpr int map_items =
    tile_access<Out>::wide_stores
        ? lesser(items_within(max_word_bytes, tile_access<Out>::item_bytes),
                 items_within(2 * max_word_bytes, tile_access<In>::item_bytes))
        : 1;

/// How many tiles of `N` items a thread has in flight: more if they are too small to keep the
/// memory busy.
template <int N, class In>
inline constexpr int map_tiles = N == 1 && tile_access<In>::item_bytes < 8 ? 4 : 2;

/// Writes the results of the `ragged` lanes' tiles, where lane 0 has tile `first_tile`.
template <int N, class In, class Out, class Job>
__device__ __forceinline__ void map_ragged(const In& in, const Out& out, std::int64_t count,
                                           Job& job, std::int64_t first_tile, int lane,
                                           backend::lane_mask ragged) {
  const auto edge = [&](std::int64_t tile) {
    return clamp<std::int64_t>(tile * N - tile_access<Out>::template skew<N>(out, tile * N), 0,
                               count);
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

template <class Out>
struct tile_place {
  Out out;      ///< The output at the tile's first item.
  int skew;     ///< How far that is before its nominal place.
  bool regular; ///< Whether the tile is inner, and has N items.
};

/// `nominal` is the output at item `index`. Past the range it is only an address.
template <int N, class Out>
__device__ __forceinline__ tile_place<Out> place_tile(const Out& nominal, std::int64_t index,
                                                      std::int64_t count) {
  const int skew = tile_access<Out>::template skew<N>(nominal, 0);
  const bool regular = index - skew >= N && index + 2 * N <= count &&
                       tile_access<Out>::template skew<N>(nominal, N) == skew;
  return {detail::advanced(nominal, -skew), skew, regular};
}

template <int N, class In, class Out, class Job>
__global__ void __launch_bounds__(map_threads<N>)
    map_kernel(std::int64_t blocks_before, In in, Out out, std::int64_t count, Job job) {
  constexpr int tiles = map_tiles<N, In>;
  constexpr int block_tiles = tiles * map_threads<N>;
  const std::int64_t first = (blocks_before + blockIdx.x) * block_tiles + threadIdx.x;
  if (count < 3 * N) {
    if (first < count) job.item(in, out, first);
    return;
  }

  // One long step and then short ones, which a pitched iterator takes without dividing.
  constexpr int spacing = map_threads<N> * N;
  const std::int64_t index = first * N;
  const In near_in = detail::advanced(in, index);
  const Out near_out = detail::advanced(out, index);
  const auto places = detail::make_array<tile_place<Out>, tiles>([&](int k) {
    return detail::place_tile<N>(detail::advanced(near_out, k * spacing), index + k * spacing,
                                 count);
  });

  // Without a branch the loads overlap, so a thread whose tile is ragged reads any inner one.
  const auto start = [&](int k) {
    return job.template fetch<N>(near_in,
                                 places[k].regular ? k * spacing - places[k].skew : N - index);
  };
  auto pending = detail::make_array<decltype(start(0)), tiles>(start);

  unsigned irregular = 0;
  unsigned ragged = 0;
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < tiles; ++k) {
    irregular |= places[k].regular ? 0 : 1U << k;
    ragged |= places[k].regular || index + k * spacing - places[k].skew >= count ? 0 : 1U << k;
  }
  const warp_team team{lane_of(static_cast<int>(threadIdx.x)),
                       backend::ballot(irregular != 0) == 0};
  if (!team.together) {
    GAIT_DETAIL_NO_UNROLL
    for (int k = 0; k < tiles; ++k) {
      detail::map_ragged<N>(in, out, count, job, first + k * map_threads<N> - team.lane, team.lane,
                            backend::ballot((ragged >> k & 1) != 0));
    }
  }

  GAIT_DETAIL_UNROLL
  for (int k = 0; k < tiles; ++k) {
    if (places[k].regular) tile_access<Out>::store(places[k].out, pending[k](), team);
  }
}

template <class In, class Out, class Job>
status_t map(const In& in, const Out& out, std::int64_t count, const Job& job, stream_t stream) {
  if (count == 0) return success;
  return detail::with_tile_items<map_items<In, Out>>(in, [&](auto items) {
    constexpr int N = decltype(items)::value;
    // The skew can push the last items into one more tile.
    const std::int64_t tiles = ceil_div<std::int64_t>(count, N) + 1;
    const auto blocks = ceil_div<std::int64_t>(tiles, map_tiles<N, In> * map_threads<N>);
    return detail::launch_blocks<map_threads<N>>(map_kernel<N, In, Out, Job>, blocks, stream, in,
                                                 out, count, job);
  });
}

} // namespace gait::detail
#endif
