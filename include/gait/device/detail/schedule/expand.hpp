#pragma once

#include "../policy/expand.hpp"
#include "launch.hpp"
#include "segment_walk.hpp"

// The schedule behind expansions, which partition the items of the output. A warp takes a part of
// them, and walks through its segments a window at a time. It puts each one's value where its head
// is, and then spreads the values over the tiles that it writes. No warp waits for another.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// For an expansion that has no functor.
struct keeps_value {
  template <class Value>
  GAIT_HOST_DEVICE Value operator()(const Value& value, std::int64_t /*rank*/) const {
    return value;
  }
};

/// Consecutive items of the output, with each segment's value at the place of its head.
template <class Value, class Policy>
struct expand_window {
  static constexpr int N = Policy::items;

  /// Takes the `count` items from `first` on.
  template <bool NeedsRanks, class Walk>
  __device__ __forceinline__ void fill(Walk& walk, std::int64_t first, int count) {
    backend::sync_warp();
    heads().clear(Policy::lane_items);
    walk.take(first, count, [&](int place, std::int64_t start, const Value& value) {
      (*values).put(place, value);
      heads().set(place);
      if (NeedsRanks && place == 0) first_rank = first - start;
    });
    backend::sync_warp();
  }

  template <bool NeedsRanks, class Out, class F>
  __device__ __forceinline__ void write(const Out& out, int count, const F& f) {
    const int lane = lane_in_warp();
    int open = 0; // The place of the last head before this round.
    GAIT_DETAIL_NO_UNROLL
    for (int round = 0; round * warp_lanes * N < count; ++round) {
      const int tile = round * warp_lanes + lane;
      const int first = tile * N;
      const unsigned flags = heads().template of_tile<N>(tile) & (tile == 0 ? ~1U : ~0U);
      const lane_mask with_heads = backend::vote(flags != 0);
      int head = open;
      if (with_heads != 0) {
        const int own_head = first + highest_bit(flags | 1U);
        const lane_mask before = with_heads & lanes_before();
        const int found = detail::from_lane(own_head, highest_bit(before | 1U));
        if (before != 0) head = found;
        open = detail::from_lane(own_head, highest_bit(with_heads));
      }

      std::int64_t rank = first - head;
      if (NeedsRanks && head == 0) rank += first_rank;
      using result = remove_cvref_t<call_result_t<F, const Value&, std::int64_t>>;
      const auto next = [&](int i, const Value& value) {
        if ((flags & 1U << i) != 0) rank = 0;
        return detail::call_as<result>(f, value, rank++);
      };

      if ((round + 1) * warp_lanes * N <= count) { // Only the ends of the range have any other.
        const auto items = spread(tile, flags, head, with_heads != 0);
        detail::write_tile(detail::lower<use::writing>(detail::advanced(out, first)),
                           detail::make_array<result, N>([&](int i) { return next(i, items[i]); }),
                           warp_team<sink_t<Out>::leaves().skew_aligns>{lane, true});
      } else {
        GAIT_DETAIL_NO_UNROLL
        for (int i = 0; i < lesser(count - first, N); ++i) {
          if ((flags & 1U << i) != 0) head = first + i;
          detail::assign(*detail::advanced(out, first + i), next(i, (*values)[head]));
        }
      }
    }
  }

  /// The values of a tile, whose first item may belong to an earlier `head`.
  __device__ __forceinline__ array<Value, N> spread(int tile, unsigned flags, int head,
                                                    bool has_heads) {
    if constexpr (packs_into_cells<Value, N>) {
      // Narrow values stay in whole registers, and then in their cells, where the two ways meet.
      using bits = unsigned_t<bytes_of<Value>>;
      const shared_array<bits> raw(values.bytes);
      unsigned value = raw[head];
      const auto packed = [](auto item) {
        return detail::copy_bits<cells<N * bytes_of<Value> / 4>>(detail::make_array<bits, N>(item));
      };
      auto cell = packed([&](int) { return value; });
      if (has_heads) {
        const auto marks = raw.template tile<N>(tile);
        cell = packed([&](int i) {
          if ((flags & 1U << i) != 0) value = marks[i];
          return value = opaque(value);
        });
      }
      return detail::make_array<Value, N>(
          [&](int i) { return detail::unpack<Value, bytes_of<Value>>(cell, i * bytes_of<Value>); });
    } else {
      Value value = (*values)[head];
      return detail::make_array<Value, N>([&](int i) {
        if ((flags & 1U << i) != 0)
          detail::construct_at(__builtin_addressof(value), (*values)[tile * N + i]);
        return value;
      });
    }
  }

  __device__ __forceinline__ head_flags heads() { return {flag_cells}; }

  shared_storage<Value, warp_lanes * Policy::lane_items> values;
  unsigned flag_cells[std::size_t{warp_lanes * head_flags::lane_bytes(Policy::lane_items) / 4}];
  std::int64_t first_rank; ///< Of the first item, in its segment.
};

/// `note_total(total)` is called once, with the end of the last segment.
template <class Policy, class Segments, class Values, class Out, class Room, class F, class Note>
__global__ void __launch_bounds__(Policy::threads, Policy::blocks)
    expand_kernel(Segments segments, Values values, Out out, Room room, F f, Note note_total,
                  int resident_blocks) {
  constexpr bool needs_ranks = !std::is_same_v<F, keeps_value>;
  constexpr int warps = Policy::threads / warp_lanes;
  constexpr int round_items = warp_lanes * Policy::items;
  constexpr int period = lesser(round_items, skew_period);
  __shared__ expand_window<value_t<Values>, Policy> windows[warps];

  const index_range<std::int64_t> all = segments.start();
  const auto begin = greater<std::int64_t>(all.begin, 0);
  const std::int64_t end = lesser(all.end, lesser(detail::read_count(room), max_expanded_items));
  if (blockIdx.x == 0 && threadIdx.x == 0) note_total(all.end);
  if (begin >= end) return;

  // Few items are spread over all the warps that run at once.
  const int wave_items = resident_blocks * warps * round_items;
  const int part_items =
      round_items *
      lesser(ceil_div(valid_items(end - begin, INT32_MAX), wave_items), Policy::part_rounds);
  const int skew = detail::skew_of(detail::lower<use::writing>(out));
  const auto misfit = [&](std::int64_t i) { return static_cast<int>((i + skew) & (period - 1)); };
  const int warp = warp_in_block();
  auto& window = *backend::uniform(windows + warp);

  GAIT_DETAIL_NO_UNROLL
  for (auto part = begin - misfit(begin) + (std::int64_t{blockIdx.x} * warps + warp) * part_items;
       part < end; part += std::int64_t{gridDim.x} * warps * part_items) {
    std::int64_t first = greater(part, begin);
    segment_walk walk(segments, values, first);
    GAIT_DETAIL_NO_UNROLL
    for (int left = static_cast<int>(lesser(part + part_items, end) - first); left > 0;) {
      const int count = lesser(left, misfit(first) == 0 ? warp_lanes * Policy::lane_items
                                                        : period - misfit(first));
      window.template fill<needs_ranks>(walk, first, count);
      window.template write<needs_ranks>(detail::advanced(out, first), count, f);
      first += count;
      left -= count;
    }
  }
}

struct ignores_total {
  __device__ void operator()(std::int64_t /*total*/) const {}
};

template <class Segments, class Values, class Out, class Room, class F, class Note>
status_t run_expand(const Segments& segments, const Values& values, const Out& out,
                    const Room& room, const F& f, const Note& note_total, stream_t stream) {
  using policy = expand_policy<Values, Out>;
  backend::device_size device;
  if (const status_t error = backend::measure_device(device, stream)) return error;
  const int resident = policy::resident_blocks * device.multiprocessors;
  const auto rounds =
      ceil_div<std::int64_t>(detail::most_of(room), policy::threads * policy::items);
  const auto blocks =
      clamp<std::int64_t>(rounds / policy::part_rounds + 1, valid_items(rounds + 1, resident),
                          policy::most_blocks * device.multiprocessors);
  return backend::launch(expand_kernel<policy, Segments, Values, Out, Room, F, Note>,
                         {static_cast<unsigned>(blocks), policy::threads}, stream, segments, values,
                         out, room, f, note_total, resident);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
