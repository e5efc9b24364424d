#pragma once

#include "await_reads.hpp"
#include "even_cut.hpp"
#include "stage.hpp"

// The kernel behind a copy or a difference whose output has a column of packed items. A block packs
// its items into shared memory, and then writes whole bytes as words. So memory gets no atomic
// operation, and no byte outside the range is touched. A job is as in map.hpp.
//
// A slot is an item's index plus the `lead`. Every eighth slot starts a byte.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out>
struct pack_shape {
  static constexpr int bits = sink_t<Out>::leaves().packed_bits;
  static constexpr int items = greater(source_t<In>::leaves().tile_items, 8);
  static constexpr int tiles =
      lesser(lesser(tiles_in_flight<In, items>(32), 4), items_within(512, items* bits));
  static constexpr int block_tiles = tiles * block_threads;
  static constexpr int block_items = block_tiles * items;
  static constexpr int block_bytes = block_items / 8 * bits;
};

struct pack_plan {
  /// Visits the leaves of the output.
  template <class Layout>
  void operator()(const Layout& /*layout*/) const {}

  template <int Bits>
  void operator()(const packed_layout<Bits, unsigned char, step<1>>& column) {
    lead = static_cast<int>(column.index & 7);
    bytes = column.address(-lead).byte;
  }

  std::int64_t count;
  unsigned char* bytes = nullptr; ///< Of slot 0.
  int lead = 0;
};

/// Sends the packed column of a tile to `slot` of shared memory, and any other where it belongs.
struct store_staged {
  template <class Leaf, class Share>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(const Leaf& leaf, const Share& share) const {
    if constexpr (Leaf::leaves().packed_columns == 1) {
      Leaf{{bytes, slot, {}}}.store(share, alone{});
    } else {
      leaf.store(share, alone{});
    }
  }

  unsigned char* bytes;
  int slot;
};

/// Writes one item of the output, whose item `first` has the block's first slot.
template <class Sink>
struct stage_item {
  template <class T>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void operator()(std::int64_t i, const T& item) const {
    store_staged store{bytes, static_cast<int>(i - first)};
    detail::moved(sink, i).distribute(array<T, 1>{{item}}, store);
  }

  Sink sink;
  unsigned char* bytes;
  std::int64_t first;
};

template <class Shape, class In, class Out, class Job>
__global__ void __launch_bounds__(block_threads)
    pack_kernel(grid_number grid, pack_plan plan, In in, Out out, Job job) {
  constexpr int N = Shape::items;
  __shared__ stage_room<unsigned char, Shape::block_bytes> room;
  const auto rank = static_cast<int>(threadIdx.x);
  const std::int64_t block = grid.block();
  const std::int64_t first = block * Shape::block_items - plan.lead;
  unsigned char* const bytes = plan.bytes + block * Shape::block_bytes;
  const auto source = detail::lower<use::reading>(in);
  const auto sink = detail::lower<use::writing>(out);

  const auto start = [&](int tile) {
    return job.template fetch<N>(source, typename even_cut<N, 1>::place{first + tile * N, {}});
  };
  const auto finish = [&](int tile, auto& pending) {
    const auto results = pending();
    if constexpr (Job::may_be_in_place) detail::await_reads<In>(results);
    store_staged store{room.bytes, tile * N};
    detail::moved(sink, first + tile * N).distribute(results, store);
  };

  // The block's slots and bytes within the range, and its tiles that have another on each side.
  const int begin = valid_items(-first, Shape::block_items);
  const int end = valid_items(plan.count - first, Shape::block_items);
  const int first_byte = begin * Shape::bits / 8;
  const int end_byte = (end * Shape::bits + 7) / 8;
  const int first_tile = block > 0 ? 0 : (plan.lead > 0 ? 2 : 1);
  const int end_tile = valid_items(plan.count - first - N, Shape::block_items) / N;

  if (first_tile == 0 && end_tile == Shape::block_tiles) {
    auto pending = detail::make_array<decltype(start(0)), Shape::tiles>(
        [&](int k) { return start(rank + k * block_threads); });
    GAIT_DETAIL_UNROLL
    for (int k = 0; k < Shape::tiles; ++k) finish(rank + k * block_threads, pending[k]);
  } else {
    if (rank == 0) {
      if (begin * Shape::bits % 8 != 0) room.bytes[first_byte] = bytes[first_byte];
      if (end * Shape::bits % 8 != 0) room.bytes[end_byte - 1] = bytes[end_byte - 1];
    }
    __syncthreads();
    const int head = first_tile * N;
    const int slot = rank < head ? rank : rank + greater(end_tile * N - head, 0);
    if (slot >= begin && slot < end) {
      const stage_item<sink_t<Out>> staged{sink, room.bytes, first};
      job.item(in, gait::make_tabulate_output_iterator(staged), first + slot);
    }
    __syncthreads();
    GAIT_DETAIL_NO_UNROLL
    for (int tile = first_tile + rank; tile < end_tile; tile += block_threads) {
      auto pending = start(tile);
      finish(tile, pending);
    }
  }
  __syncthreads();

  constexpr int gang_bytes = Shape::block_bytes / (block_threads / gang_size);
  const int from = greater(gang_in_block() * gang_bytes, first_byte);
  const int to = lesser((gang_in_block() + 1) * gang_bytes, end_byte);
  if (from < to) stage<unsigned char>(room.bytes + from).write(bytes + from, to - from);
}

/// For `count > 0`.
template <class In, class Out, class Job>
status_t map_to_bits(const In& in, const Out& out, std::int64_t count, const Job& job,
                     stream_t stream) {
  using shape = pack_shape<In, Out>;
  pack_plan plan{count};
  detail::lower<use::writing>(out).visit_memory(plan);
  const auto blocks = ceil_div<std::int64_t>(count + plan.lead, shape::block_items);
  return detail::launch_blocks(pack_kernel<shape, In, Out, Job>, {blocks}, stream, plan, in, out,
                               job);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
