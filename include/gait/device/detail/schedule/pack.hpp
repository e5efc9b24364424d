#pragma once

#include "../../../collective/await_reads.hpp"
#include "../policy/flat.hpp"
#include "launch.hpp"

// The schedule behind a copy or a difference whose output has a column of packed items. A block
// packs its items into shared memory, and then writes whole bytes as words. So memory gets no
// atomic operation, and no byte outside the range is touched. An agent is as in map.hpp.
//
// A slot is an item's index plus the `lead`. Every eighth slot starts a byte.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class Agent>
__device__ __forceinline__ void map_item(const In& in, const Out& out, std::int64_t i,
                                         Agent& agent) {
  const auto read = agent.read(in, i, false);
  detail::await_reads<In>(read);
  agent.write(out, i, read);
}

struct pack_plan {
  /// Visits the leaves of the output.
  template <class Layout>
  void operator()(const Layout& /*layout*/) const {}

  template <int Bits>
  void operator()(const packed_layout<Bits, unsigned char, step<1>>& column) {
    bits = column.bits();
    lead = static_cast<int>(column.index & 7);
    bytes = column.address(-lead).byte;
  }

  template <class Policy>
  GAIT_HOST_DEVICE std::int64_t blocks(std::int64_t count) const {
    return count == 0 ? 0 : ceil_div<std::int64_t>(count + lead, Policy::block_items);
  }

  unsigned char* bytes = nullptr; ///< Of slot 0.
  int lead = 0;
  int bits = 0;
};

/// Sends the packed column of a tile to `slot` of shared memory, and any other where it belongs.
struct store_to_shared {
  template <class Leaf, class Column>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Leaf& leaf,
                                                      const Column& column) const {
    if constexpr (Leaf::leaves().packed_columns == 1) {
      Leaf{{leaf.layout, bytes, slot, {}}}.store(column, alone{});
    } else {
      leaf.store(column, alone{});
    }
  }

  unsigned char* bytes;
  int slot;
};

/// Writes one item of the output, whose item `first` has the block's first slot.
template <class Sink>
struct put_item {
  template <class T>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(std::int64_t i, const T& item) const {
    store_to_shared store{bytes, static_cast<int>(i - first)};
    detail::moved(sink, i).distribute(array<T, 1>{{item}}, store);
  }

  Sink sink;
  unsigned char* bytes;
  std::int64_t first;
};

template <class Policy, class In, class Out, class Agent>
__device__ __forceinline__ void pack_block(pack_plan plan, std::int64_t count, std::int64_t block,
                                           const In& in, const Out& out, Agent& agent) {
  constexpr int N = Policy::items;
  __shared__ shared_storage<unsigned char, Policy::block_bytes> room;
  const auto rank = static_cast<int>(threadIdx.x);

  const std::int64_t first = block * Policy::block_items - plan.lead;
  const int bits = Policy::bits_vary ? plan.bits : Policy::bits;
  const int block_bytes = Policy::block_items / 8 * bits;
  unsigned char* const bytes = plan.bytes + block * block_bytes;
  const auto source = detail::lower<use::reading>(in);
  const auto sink = detail::lower<use::writing>(out);

  const auto start = [&](int tile) {
    return agent.template fetch<N>(source, first + tile * N, false);
  };
  const auto finish = [&](int tile, const auto& results) {
    detail::await_reads<In>(results);
    store_to_shared store{room.bytes, tile * N};
    detail::moved(sink, first + tile * N).distribute(results, store);
  };

  // The block's slots and bytes within the range, and its tiles that have another on each side.
  const int begin = valid_items(-first, Policy::block_items);
  const int end = valid_items(count - first, Policy::block_items);
  const int first_byte = begin * bits / 8;
  const int end_byte = (end * bits + 7) / 8;
  const int first_tile = block > 0 ? 0 : (plan.lead > 0 ? 2 : 1);
  const int end_tile = valid_items(count - first - N, Policy::block_items) / N;

  if (first_tile == 0 && end_tile == Policy::block_tiles) {
    auto pending =
        detail::start_all<Policy::tiles>([&](int k) { return start(rank + k * block_threads); });
    detail::finish_each(pending, Policy::tiles, [&](int k, const auto& results) {
      finish(rank + k * block_threads, results);
    });
  } else {
    if (rank == 0) {
      if (begin * bits % 8 != 0) room.bytes[first_byte] = bytes[first_byte];
      if (end * bits % 8 != 0) room.bytes[end_byte - 1] = bytes[end_byte - 1];
    }
    __syncthreads();
    const int head = first_tile * N;
    const int slot = rank < head ? rank : rank + greater(end_tile * N - head, 0);
    if (slot >= begin && slot < end) {
      const put_item<sink_t<Out>> put{sink, room.bytes, first};
      detail::map_item(in, gait::make_tabulate_output_iterator(put), first + slot, agent);
    }
    __syncthreads();
    GAIT_DETAIL_NO_UNROLL
    for (int tile = first_tile + rank; tile < end_tile; tile += block_threads) {
      finish(tile, start(tile)());
    }
  }
  __syncthreads();

  const int warp_bytes = quotient<block_threads / warp_lanes>(block_bytes);
  const int from = greater(warp_in_block() * warp_bytes, first_byte);
  const int to = lesser((warp_in_block() + 1) * warp_bytes, end_byte);
  if (from < to) shared_array<unsigned char>(room.bytes + from).write(bytes + from, to - from);
}

template <class Policy, class In, class Out, class Agent, class Count>
__global__ void __launch_bounds__(block_threads)
    pack_kernel(grid_number grid, Count given, pack_plan plan, In in, Out out, Agent agent) {
  const std::int64_t count = detail::read_count(given);
  detail::for_each_part<Count, true>(
      grid, plan.blocks<Policy>(count), [&](std::int64_t block) GAIT_DETAIL_INLINE_LAMBDA {
        detail::pack_block<Policy>(plan, count, block, in, out, agent);
      });
}

/// For `count > 0`.
template <class In, class Out, class Count, class Agent>
status_t map_to_bits(const In& in, const Out& out, const Count& count, const Agent& agent,
                     stream_t stream) {
  using policy = pack_policy<In, Out>;
  pack_plan plan;
  detail::lower<use::writing>(out).visit_memory(plan);
  return detail::launch_blocks(pack_kernel<policy, In, Out, Agent, Count>,
                               {blocks_for<Count>(plan.blocks<policy>(detail::most_of(count)))},
                               stream, count, plan, in, out, agent);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
