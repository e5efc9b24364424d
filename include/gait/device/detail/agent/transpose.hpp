#pragma once

#include "../../../backend/memory.hpp"
#include "../../../lowering/skew.hpp"
#include "../schedule/patch_plan.hpp"

// The kernel behind a copy whose input and output are fastest on different axes, as in a transpose.
// A block reads a patch of a plane by tiles along one axis, into shared memory, and writes it by
// tiles along the other.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A thread that has no tile starts to read another's.
template <class In, class Out>
inline constexpr bool has_patches =
    (source_t<In>::leaves().has_axes || sink_t<Out>::leaves().has_axes) &&
    can_fetch_idly(source_t<In>::leaves()) && sink_t<Out>::leaves().packed_columns == 0 &&
    is_bitwise<value_t<In>> && sizeof(value_t<In>) <= 32;

/// The items of a node from `index` on, along an axis on which they are neighbours.
template <class Node>
__device__ __forceinline__ auto neighbours(const Node& node, std::int64_t index,
                                           const axis& along) {
  if constexpr (Node::leaves().has_axes) {
    return node.slice(index, along_axis<step<1>>{{along.step}, {}});
  } else {
    return detail::moved(node, index);
  }
}

template <bool Transposes, class Policy, class Node>
__device__ __forceinline__ void read_patch(const Node& source, const patch_plan<Policy>& plan,
                                           const patch& here,
                                           shared_array<typename Policy::item> held) {
  constexpr int N = Policy::read_items;
  const auto row_from = [&](int column, int row) {
    const std::int64_t index = here.index + column * plan.x.step + row * plan.y.step;
    if constexpr (Transposes) {
      return detail::neighbours(source, index, plan.x);
    } else {
      return source.slice(index, along_axis<step<1, true>>{{plan.x.step}, {plan.x.stride}});
    }
  };
  const auto slot_of = [&](int tile, int row) {
    return Transposes ? tile * (N * plan.pitch + plan.padding) + row : row * plan.pitch + tile * N;
  };

  struct place {
    int tile;
    int row;
    bool exists;
  };
  const int row_tiles = here.columns / N;
  const int rows = here.rows;
  const auto place_of = [&](int number) {
    const int line = number >> plan.read_lanes_log;
    const int group = static_cast<int>(plan.by_rows.short_quotient(static_cast<unsigned>(line)));
    const int tile = number - ((line - group) << plan.read_lanes_log);
    const int row = line - group * plan.rows;
    return place{tile, row, tile < row_tiles && row < rows};
  };
  const auto start = [&](place at) {
    const int column = lesser(at.tile, row_tiles - 1) * N;
    const bool inner =
        column + here.items_before >= N && column + 2 * N <= here.columns + here.items_after;
    return row_from(column, lesser(at.row, rows - 1)).template fetch<N>(inner);
  };

  constexpr int in_flight = Policy::template in_flight<decltype(row_from(0, 0))>();
  GAIT_DETAIL_NO_UNROLL
  for (int first = 0; first < plan.tiles; first += in_flight * block_threads) {
    const auto places = detail::make_array<place, in_flight>(
        [&](int k) { return place_of(first + k * block_threads + static_cast<int>(threadIdx.x)); });
    auto pending = detail::start_all<in_flight>([&](int k) { return start(places[k]); });
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < in_flight; ++k) {
      if (!places[k].exists) continue;
      const auto items = pending[k]();
      const int slot = slot_of(places[k].tile, places[k].row);
      if constexpr (Transposes) {
        GAIT_DETAIL_UNROLL
        for (int i = 0; i < N; ++i) held.put(slot + i * plan.pitch, items[i]);
      } else {
        held.put_tile(slot / N, items);
      }
    }
  }

  const int edge = here.columns - row_tiles * N;
  GAIT_DETAIL_NO_UNROLL
  for (auto k = static_cast<int>(threadIdx.x); edge > 0 && k < rows * N; k += block_threads) {
    const int i = k % N;
    if (i >= edge) continue;
    held.put(slot_of(row_tiles, k / N) + i * (Transposes ? plan.pitch : 1),
             row_from(row_tiles * N + i, k / N).template fetch<1>(false)()[0]);
  }
}

/// For a patch whose rows follow one another in memory, and may be shorter than a tile.
template <class Policy, class Node>
__device__ __forceinline__ void read_flat_patch(const Node& source, const patch_plan<Policy>& plan,
                                                const patch& here,
                                                shared_array<typename Policy::item> held) {
  constexpr int N = Policy::read_items;
  const auto flat = detail::neighbours(source, here.index, plan.x);
  const int count = here.columns * here.rows;
  const int tiles = count / N;
  const auto pitch = static_cast<unsigned>(plan.pitch);
  const auto columns = static_cast<unsigned>(plan.columns);
  const auto put = [&](int first, const auto& items) {
    const unsigned row = plan.by_columns.short_quotient(static_cast<unsigned>(first));
    unsigned slot = (static_cast<unsigned>(first) - row * columns) * pitch + row;
    GAIT_DETAIL_UNROLL
    for (const auto& item : items) {
      held.put(static_cast<int>(slot), item);
      slot += pitch;
      slot =
          lesser(slot, slot - (columns * pitch - 1)); // This wraps round, unless a row has ended.
    }
  };
  const auto start = [&](int tile) {
    const int first = lesser(tile, tiles - 1) * N;
    const bool inner = first + here.items_before >= N && first + 2 * N <= count + here.items_after;
    return detail::moved(flat, first).template fetch<N>(inner);
  };

  constexpr int in_flight = Policy::template in_flight<decltype(flat)>();
  const auto rank = static_cast<int>(threadIdx.x);
  GAIT_DETAIL_NO_UNROLL
  for (int tile = rank; tile < tiles; tile += in_flight * block_threads) {
    auto pending =
        detail::start_all<in_flight>([&](int k) { return start(tile + k * block_threads); });
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < in_flight; ++k) {
      if (tile + k * block_threads < tiles) put((tile + k * block_threads) * N, pending[k]());
    }
  }
  const int edge = tiles * N + rank;
  if (edge < count) put(edge, detail::moved(flat, edge).template fetch<1>(false)());
}

/// Some `lanes` write `count` items, in tiles that start where the output is aligned: to a word, or
/// if that takes several rounds, to a sector, which no two rounds then share.
template <int N, class Node, class T>
__device__ __forceinline__ void write_run(const Node& sink, shared_array<T> held, int count,
                                          int lane, int lanes) {
  const int period = N > 1 && count > 2 * lanes * N ? 2 * N : N;
  const int head = lesser(count, (skew_period - detail::skew_of(sink)) & (period - 1));
  const int tiles = (count - head) / N;
  GAIT_DETAIL_NO_UNROLL
  for (int tile = lane; tile < tiles; tile += lanes) {
    const int first = head + tile * N;
    detail::write_tile(detail::moved(sink, first), held.template tile_at<N>(first), alone{});
  }
  GAIT_DETAIL_NO_UNROLL
  for (int edge = lane; edge < count - tiles * N; edge += lanes) {
    const int i = edge < head ? edge : edge + tiles * N;
    detail::write_tile(detail::moved(sink, i), array<T, 1>{{held[i]}}, alone{});
  }
}

template <bool Transposes, class Policy, class In, class Out>
__global__ void __launch_bounds__(block_threads)
    transpose_kernel(grid_number grid, patch_plan<Policy> plan, In in, Out out) {
  using T = typename Policy::item;
  const shared_array<T> room(backend::dynamic_shared_memory());
  const patch here = plan.patch_of(grid.block());
  const auto source = detail::lower<use::reading>(in);
  if (Transposes && has_one_kind<source_t<In>> && plan.reads_flat) {
    detail::read_flat_patch(source, plan, here, room);
  } else {
    detail::read_patch<Transposes>(source, plan, here, room);
  }
  __syncthreads();

  const int runs = plan.is_dense ? 1 : Transposes ? here.columns : here.rows;
  const int length = plan.is_dense ? here.columns * here.rows
                     : Transposes  ? here.rows
                                   : here.columns;
  const axis& along = Transposes ? plan.y : plan.x;
  const axis& across = Transposes ? plan.x : plan.y;
  const auto sink = detail::lower<use::writing>(out);
  const auto rank = static_cast<int>(threadIdx.x);
  const int lanes = 1 << plan.write_lanes_log;
  GAIT_DETAIL_NO_UNROLL
  for (int run = rank >> plan.write_lanes_log; run < runs;
       run += block_threads >> plan.write_lanes_log) {
    const shared_array<T> held(room.items + run * plan.pitch +
                               run / Policy::read_items * plan.padding);
    detail::write_run<Policy::write_items>(
        detail::neighbours(sink, here.index + run * across.step, along), held, length,
        rank & (lanes - 1), lanes);
  }
}

template <class In, class Out>
status_t copy_patches(const In& in, const Out& out, const plane_part& part, stream_t stream) {
  using policy = transpose_policy<In, Out>;
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, stream)) return error;
  const int tiles = policy::tiles_on(device);
  const auto bytes = static_cast<std::size_t>(policy::shared_items(tiles)) * sizeof(value_t<In>);
  const patch_plan<policy> plan(part, tiles);
  const auto kernel = part.transposes ? transpose_kernel<true, policy, In, Out>
                                      : transpose_kernel<false, policy, In, Out>;
  return detail::launch_blocks(kernel, {plan.blocks, block_threads, bytes}, stream, plan, in, out);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
