#pragma once

#include "../../block/detail/warp_team.hpp"
#include "await_reads.hpp"
#include "check_device_code.hpp"
#include "map_shape.hpp"
#include "pack.hpp"
#include "row_cut.hpp"

// The kernel behind copy and adjacent difference: out[i] is a function of the input at and near i.
//
// The range is cut into tiles at the places where the output is aligned, since a misaligned load
// costs only a shift but a misaligned store costs bandwidth. A block that also has loose items
// does them while the loads of its tiles are in flight.
//
// A job says what to compute:
//   may_be_in_place           whether a result may overwrite the item that it comes from
//   fetch<N>(source, place)   starts on the N results of a tile, as a node's fetch does
//   item(in, out, i)          writes one result

#if GAIT_HAS_GPU
namespace gait::detail {

template <class In, class Out, class = void>
inline constexpr bool is_copyable = false;
template <class In, class Out>
inline constexpr bool is_copyable<In, Out, std::enable_if_t<is_loadable<In>>> =
    is_storable<Out, value_t<In>>;

/// Each block takes so many loose `items`, while there are any. The first `own_blocks` have no
/// tiles.
struct loose_shares {
  int own_blocks;
  int items;
};

/// In this order, the parameters of a simple copy fit one line of constant memory. A second would
/// add 2% to a short one.
template <class Shape, class Cut, class In, class Out, class Job>
__global__ void __launch_bounds__(Shape::threads)
    map_kernel(grid_number grid, Job job, loose_shares shares, Cut cut, In in, Out out) {
  const std::int64_t block = grid.block();
  const auto rank = static_cast<int>(threadIdx.x);
  const auto do_loose_items = [&] {
    if (shares.own_blocks > 0 && block >= shares.own_blocks) return;
    const std::int64_t first = block * shares.items;
    GAIT_DETAIL_NO_UNROLL
    for (int i = rank; i < shares.items && first + i < cut.loose; i += Shape::threads) {
      job.item(in, out, cut.loose_index(first + i));
    }
  };

  // A thread without a tile loads the block's first, as a warp that split would wait twice.
  constexpr bool fetches_idly = can_fetch_idly(source_t<In>::leaves());
  const std::int64_t block_first = (block - shares.own_blocks) * Shape::block_tiles;
  const int tiles = valid_items(cut.tiles - block_first, Shape::block_tiles);
  if (block_first < 0 || tiles <= (fetches_idly ? 0 : rank)) return do_loose_items();

  const auto exists = [&](int k) { return rank + k * Shape::threads < tiles; };
  const auto places =
      detail::places_from<Shape::tiles>(cut, block_first + (exists(0) ? rank : 0), exists);
  const auto source = detail::lower<use::reading>(in);
  const auto start = [&](int k) { return job.template fetch<Shape::items>(source, places[k]); };
  auto pending = detail::make_array<decltype(start(0)), Shape::tiles>(start);
  do_loose_items();
  if (!exists(0)) return;

  // All before any store, so that the loads behind indices overlap too.
  const auto results =
      detail::make_array<decltype(pending[0]()), Shape::tiles>([&](int k) { return pending[k](); });
  if constexpr (Job::may_be_in_place) detail::await_reads<In>(results);
  const auto sink = detail::lower<use::writing>(out);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Shape::tiles; ++k) {
    if (!exists(k)) return;
    auto team = detail::team_among<Shape::threads>(rank, tiles - k * Shape::threads);
    team.together = team.together && cut.are_adjacent(places[k], team.lane);
    detail::write_tile(sink.slice(places[k].index, places[k].by), results[k], team);
  }
}

template <class Shape, class Cut, class In, class Out, class Job>
status_t launch_map(const Cut& cut, const In& in, const Out& out, const Job& job, stream_t stream) {
  // A few loose items get blocks of their own, where they hold up no tile. Those between many rows
  // are shared out, so that each is done while its neighbours are in the cache.
  auto blocks = ceil_div<std::int64_t>(cut.tiles, Shape::block_tiles);
  const auto loose_blocks = ceil_div<std::int64_t>(cut.loose, Shape::threads);
  loose_shares shares{0, Shape::threads};
  if (loose_blocks <= 16) {
    shares.own_blocks = static_cast<int>(loose_blocks);
    blocks += loose_blocks;
  } else {
    constexpr std::int64_t warp = backend::max_warp_size;
    blocks = greater(blocks, loose_blocks / 4);
    shares.items = static_cast<int>(warp * ceil_div<std::int64_t>(cut.loose, warp * blocks));
  }
  return detail::launch_blocks<Shape::threads>(map_kernel<Shape, Cut, In, Out, Job>, blocks, stream,
                                               job, shares, cut, in, out);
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
  return detail::with_map_items(in, out, [&](auto items) {
    constexpr int N = decltype(items)::value;
    using tuning = map_tuning<N, In, Out>;
    using shape = block_shape<N, tuning::tiles(), tuning::threads()>;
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

} // namespace gait::detail
#endif
