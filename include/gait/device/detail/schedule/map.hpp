#pragma once

#include "../../../collective/await_reads.hpp"
#include "pack.hpp"
#include "row_tiling.hpp"

// The flat schedule, behind copy and difference: out[i] is a function of the input at and near i.
// Tiles start where the output is aligned, since a misaligned load costs only a shift, but a
// misaligned store costs bandwidth.
//
// Its agent has:
//   reads_neighbours                 whether a result also needs the item before its own
//   start_block(number)              what a block does first
//   fetch<N>(source, i, first)       starts on the N results of a tile, as a node's fetch does
//   read(in, i, first)               what one result needs
//   finish_reading()                 comes between a block's loads and its stores
//   write(out, i, read)              writes one result
//
// `first` says that the item before is another block's.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL
GAIT_DETAIL_BEGIN_LONG_LOOPS

/// Does a thread's tiles of a batch, and calls `meanwhile()` while their loads are in flight.
template <class Policy, class Tiling, class In, class Out, class Agent, class Meanwhile>
__device__ __forceinline__ void map_tiles(const Tiling& tiling, tile_batch<Policy::threads> batch,
                                          const In& in, const Out& out, Agent& agent,
                                          Meanwhile meanwhile) {
  const auto places = tiling.template places<Policy::tiles>(batch);
  const auto source = tiling.origin_of(detail::lower<use::reading>(in), batch);
  auto pending = detail::start_all<Policy::tiles>([&](int k) {
    return agent.template fetch<Policy::items>(source, places[k].index, places[k].index == 0);
  });
  meanwhile();
  if (!Agent::reads_neighbours && !batch.has(0)) return;

  // All before any store, so that the loads behind indices overlap too.
  const auto results = detail::start_all<Policy::tiles>([&](int k) { return pending[k](); });
  detail::await_reads<In>(results);
  agent.finish_reading();

  const auto sink = tiling.origin_of(detail::lower<use::writing>(out), batch);
  GAIT_DETAIL_UNROLL
  for (int k = 0; k < Policy::tiles; ++k) {
    if (!batch.has(k)) return;
    auto team = detail::team_among<Policy::threads, sink_t<Out>::leaves().skew_aligns>(
        static_cast<int>(threadIdx.x), batch.tiles - k * Policy::threads);
    team.together = team.together && tiling.are_adjacent(places[k], team.lane);
    detail::write_tile(sink.slice(places[k].index, places[k].by), results[k], team);
  }
}

template <class Policy, class Tiling>
__device__ __forceinline__ tile_batch<Policy::threads> batch_of(const Tiling& tiling,
                                                                std::int64_t block) {
  const std::int64_t first = block * Policy::block_tiles;
  return {first, static_cast<int>(lesser<std::int64_t>(tiling.tiles - first, Policy::block_tiles))};
}

/// The head and the tail have blocks of their own, after the others, where they hold up no tile.
template <class Policy, class Tiling>
GAIT_HOST_DEVICE std::int64_t flat_blocks(const Tiling& tiling) {
  return ceil_div<std::int64_t>(tiling.tiles, Policy::block_tiles) +
         ceil_div(tiling.edge_items, Policy::threads);
}

template <class Policy, class Tiling, class In, class Out, class Agent>
__device__ __forceinline__ void map_block(const Tiling& tiling, std::int64_t block, const In& in,
                                          const Out& out, Agent agent) {
  const auto batch = detail::batch_of<Policy>(tiling, block);
  agent.start_block(block);
  if (Agent::reads_neighbours ? batch.tiles > 0 : batch.has(0)) {
    return detail::map_tiles<Policy>(tiling, batch, in, out, agent, [] {});
  }

  const int own =
      -batch.tiles / Policy::block_tiles * Policy::threads + static_cast<int>(threadIdx.x);
  if (batch.tiles > 0 || (!Agent::reads_neighbours && own >= tiling.edge_items)) return;
  const int i = lesser(own, tiling.edge_items - 1);
  const auto read = agent.read(in, tiling.edge_index(i), i == tiling.head);
  detail::await_reads<In>(read);
  agent.finish_reading();
  if (i == own) agent.write(out, tiling.edge_index(i), read);
}

/// In this order, the parameters of a simple copy fit one line of constant memory. A second would
/// add 2% to a short one.
template <class Policy, class In, class Out, class Agent, class Tiling>
__global__ void __launch_bounds__(Policy::threads)
    map_kernel(grid_number grid, Agent agent, Tiling planned, In in, Out out) {
  const auto& tiling = planned.on_device();
  detail::for_each_part<typename Tiling::count_type>(
      grid, detail::flat_blocks<Policy>(tiling), [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
        detail::map_block<Policy>(tiling, block, in, out, agent);
      });
}

/// Each block also takes some of the edge items, which are in the cache with its tiles.
template <class Policy, class In, class Out, class Agent>
__global__ void __launch_bounds__(Policy::threads)
    map_rows_kernel(grid_number grid, int block_edge_items, Agent agent,
                    row_tiling<Policy::items, Policy::threads> tiling, In in, Out out) {
  const auto batch = detail::batch_of<Policy>(tiling, grid.block());
  const auto rank = static_cast<int>(threadIdx.x);
  const auto map_edge_items = [&] {
    const std::int64_t begin = grid.block() * block_edge_items;
    GAIT_DETAIL_NO_UNROLL
    for (int i = rank; i < block_edge_items && begin + i < tiling.edge_items;
         i += Policy::threads) {
      detail::map_item(in, out, tiling.edge_index(begin + i), agent);
    }
  };
  // A thread without a tile goes along if it can, as a warp that split would wait twice.
  constexpr bool fetches_idly = can_fetch_idly(source_t<In>::leaves());
  if (batch.first + (fetches_idly ? 0 : rank) >= tiling.tiles) return map_edge_items();
  detail::map_tiles<Policy>(tiling, batch, in, out, agent, map_edge_items);
}

GAIT_DETAIL_END_LONG_LOOPS

template <class Policy, class Tiling, class In, class Out, class Agent>
status_t launch_map(const Tiling& tiling, const In& in, const Out& out, const Agent& agent,
                    stream_t stream) {
  const auto blocks = blocks_for<typename Tiling::count_type>(detail::flat_blocks<Policy>(tiling));
  return detail::launch_blocks(map_kernel<Policy, In, Out, Agent, Tiling>,
                               {blocks, Policy::threads}, stream, agent, tiling, in, out);
}

template <class Policy, class In, class Out, class Agent>
status_t launch_map(const row_tiling<Policy::items, Policy::threads>& tiling, const In& in,
                    const Out& out, const Agent& agent, stream_t stream) {
  constexpr std::int64_t lanes = backend::max_warp_lanes;
  const auto blocks = greater(ceil_div<std::int64_t>(tiling.tiles, Policy::block_tiles),
                              ceil_div<std::int64_t>(tiling.edge_items, 4 * Policy::threads));
  const auto block_edge_items =
      static_cast<int>(lanes * ceil_div(tiling.edge_items, lanes * blocks));
  return detail::launch_blocks(map_rows_kernel<Policy, In, Out, Agent>, {blocks, Policy::threads},
                               stream, block_edge_items, agent, tiling, in, out);
}

/// Calls `run` with the `map_policy` that suits these ranges, which are not empty. Outputs in rows
/// or of bits have a second kernel already, and get none for single items.
template <class Agent, class In, class Out, class Run>
status_t with_map_policy(const In& in, const Out& out, Run run) {
  using records = records_of<sink_t<Out>>;
  constexpr profile source = source_t<In>::leaves();
  constexpr profile sink = sink_t<Out>::leaves();
  const auto falls_back = [&] {
    if constexpr (records::are_possible()) {
      if (!records::are_found_in(detail::lower<use::writing>(out))) return true;
    }
    return detail::is_sparse(in);
  };
  constexpr bool may_fall_back = (source.may_be_sparse || records::are_possible()) &&
                                 !sink.has_rows && sink.packed_columns != 1;
  return detail::with_tile_items<items_to_store<sink_t<Out>>(source.max_tile_items), may_fall_back>(
      falls_back,
      [&](auto items) { return run(map_policy<decltype(items)::value, In, Out, Agent>{}); });
}

/// An agent that `reads_neighbours` must be apart from the output.
template <class In, class Out, class Count, class Agent>
status_t map(const In& in, const Out& out, const Count& count, const Agent& agent,
             stream_t stream) {
  if (detail::most_of(count) == 0) return success;
  if constexpr (sink_t<Out>::leaves().packed_columns == 1) {
    return detail::map_to_bits(in, out, count, agent, stream);
  } else {
    return detail::with_map_policy<Agent>(in, out, [&](auto best) {
      using policy = decltype(best);
      const auto sink = detail::lower<use::writing>(out);
      return detail::with_tiling<policy::items, policy::threads, use::writing>(
          sink, count, detail::skew_of(sink), [&](const auto& tiling) {
            return detail::launch_map<policy>(tiling, in, out, agent, stream);
          });
    });
  }
}

/// Sets aside the item before each block's.
template <class Policy, class In, class Tiling>
__global__ void __launch_bounds__(block_threads)
    save_predecessors_kernel(grid_number grid, In in, Tiling planned, value_t<In>* saved) {
  const auto& tiling = planned.on_device();
  const std::int64_t block = grid.block() * block_threads + threadIdx.x;
  if (block >= detail::flat_blocks<Policy>(tiling)) return;
  const std::int64_t tile = lesser(block * Policy::block_tiles, tiling.tiles);
  const value_t<In> before = *detail::advanced(in, tiling.head + tile * Policy::items - 1);
  detail::construct_at(saved + block, before);
}

/// `map`, for an agent that `reads_neighbours` which the output may overwrite, and `count > 0`. A
/// block reads all its items before it writes any, so only the one before it is at risk.
template <class In, class Out, class Count, class Agent, class Scratch>
status_t map_in_place(const In& in, const Out& out, const Count& count, Agent agent,
                      const Scratch& scratch) {
  return detail::with_map_policy<Agent>(in, out, [&](auto best) {
    using policy = decltype(best);
    using tiling_type = flat_tiling_for<policy::items, policy::threads, Count>;
    const tiling_type tiling(count, detail::skew_of(detail::lower<use::writing>(out)));
    static_assert(tiling_type::max_edge_items <= policy::threads,
                  "One block takes the head and the tail.");

    const auto most_blocks = detail::most_of(count) / (policy::block_tiles * policy::items) + 2;
    return scratch.template lend<value_t<In>>(most_blocks, [&](value_t<In>* saved) {
      if (const status_t error =
              detail::launch_blocks(save_predecessors_kernel<policy, In, tiling_type>,
                                    {ceil_div<std::int64_t>(most_blocks, block_threads)},
                                    scratch.stream, in, tiling, saved)) {
        return error;
      }
      agent.saved = saved;
      return detail::launch_map<policy>(tiling, in, out, agent, scratch.stream);
    });
  });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
