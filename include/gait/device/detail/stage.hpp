#pragma once

#include "../../block/detail/warp_team.hpp"
#include "gang.hpp"
#include "map_shape.hpp"
#include "skew.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Shared memory has room for one such value for each thread of a block.
template <class T>
inline constexpr bool is_stageable = sizeof(T) <= 128;

/// Items a tile, when those of `In` are staged as `T`.
template <class In, class T>
GAIT_HOST_DEVICE constexpr int staged_items() {
  return lesser(items_for_whole_words(bytes_of<T>), source_t<In>::leaves().max_tile_items);
}

/// How many tiles of `N` items a thread can load at once into so many `registers`. Each column's
/// words may be misaligned, and then are one more. Items that are read singly bring no gaps.
template <class In, int N>
GAIT_HOST_DEVICE constexpr int tiles_in_flight(int registers) {
  constexpr profile source = source_t<In>::leaves();
  constexpr int tile_bytes = is_one_field(source) && !source.wide_loads
                                 ? N * source.widest_item
                                 : N * source.traffic + source.record.columns * max_word_bytes;
  return greater(4 * registers / greater(tile_bytes, 2 * max_word_bytes), 1);
}

/// For a kernel's launch bounds. Where it computes with a large `T`, a limit on registers would
/// only make it spill, and little cache is left beside the shared memory.
template <class T>
constexpr int resident_blocks(int wanted, int threads) {
  return sizeof(T) > sizeof(std::int64_t) ? 1 : blocks_that_fit(wanted, threads);
}

/// Items in shared memory, from the start of a word. Each is constructed when it is put there.
template <class T>
struct stage {
  __device__ __forceinline__ explicit stage(void* room) : items(static_cast<T*>(room)) {}

  __device__ __forceinline__ T operator[](int i) const { return items[i]; }
  __device__ __forceinline__ void put(int i, const T& item) const {
    detail::construct_at(items + i, item);
  }

  template <int N>
  __device__ __forceinline__ array<T, N> tile(int index) const {
    using Span = span<T, N, bytes_of<T>>;
    if constexpr (Span::is_wide) {
      const auto words = detail::make_array<word<Span::word_bytes>, Span::words>(
          [&](int i) { return read_word<Span::word_bytes>(word_address<Span>(index, i)); });
      const auto cell = detail::bit_cast<cells<Span::cell_count>>(words);
      return detail::make_array<T, N>([&](int i) { return Span::template get<true>(cell, i); });
    } else {
      return detail::make_array<T, N>([&](int i) { return items[index * N + i]; });
    }
  }

  template <class Item, int N>
  __device__ __forceinline__ void put_tile(int index, const array<Item, N>& tile) const {
    using Span = span<T, N, bytes_of<T>>;
    if constexpr (Span::is_wide) {
      cells<Span::cell_count> cell{};
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) Span::put(cell, i, static_cast<T>(tile[i]));
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < Span::words; ++i) {
        write_word(word_address<Span>(index, i), detail::word_of<Span>(cell, i));
      }
    } else {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) put(index * N + i, static_cast<T>(tile[i]));
    }
  }

  /// `value`, and then the items from `begin` to `end`. Four reads at a time wait only once.
  template <class Value, class Fold>
  __device__ __forceinline__ Value fold(Value value, Fold& op, int begin, int end) const {
    constexpr int at_once = sizeof(Value) <= max_word_bytes ? 4 : 1;
    GAIT_DETAIL_NO_UNROLL
    for (; begin < end; begin += at_once) {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < at_once; ++i) {
        if (i == 0 || i < end - begin) value = op(value, static_cast<Value>((*this)[begin + i]));
      }
    }
    return value;
  }

  /// A gang writes the first `count` items, in tiles that start where `out` is aligned.
  template <class Out>
  __device__ __forceinline__ void write(const Out& out, int count) const {
    constexpr int N = map_items<const T*, Out>();
    constexpr int period = lesser(2 * N, gang_size); // Two words make a sector.
    const int lane = lane_in_gang();
    const auto sink = detail::lower<use::writing>(out);
    const int head = N > 1 ? lesser(count, (skew_period - detail::skew_of(sink)) % period) : 0;
    const int tiles = (count - head) / N;

    GAIT_DETAIL_NO_UNROLL
    for (int tile = lane; tile < tiles; tile += gang_size) {
      const int first = head + tile * N;
      const bool together = backend::warp_size() == gang_size && tile - lane + gang_size <= tiles;
      detail::write_tile(detail::moved(sink, first), tile_at<N>(first),
                         warp_team<skew_aligns<sink_t<Out>>>{lane, together});
    }
    if constexpr (N > 1) {
      const int last = head + tiles * N + lane;
      if (lane < head) detail::assign(*detail::advanced(out, lane), (*this)[lane]);
      if (last < count) detail::assign(*detail::advanced(out, last), (*this)[last]);
    }
  }

  /// The tile from any item on, in the form that is quickest to store as it is.
  template <int N>
  __device__ __forceinline__ array<T, N> tile_at(int first) const {
    using Span = span<T, N, bytes_of<T>>;
    if constexpr (Span::is_wide) {
      pending_words<Span> words;
      words.start(plain_accessor{}, items + first, phase_of(items + first), 0, Span::extent, true);
      const auto cell = words.template finish<Span, true>();
      return detail::make_array<T, N>([&](int i) { return Span::get(cell, i); });
    } else {
      return detail::make_array<T, N>([&](int i) { return items[first + i]; });
    }
  }

  T* items;

private:
  template <class Span>
  __device__ __forceinline__ unsigned char* word_address(int tile, int word) const {
    return reinterpret_cast<unsigned char*>(items) + tile * Span::extent + word * Span::word_bytes;
  }
};

/// Shared memory for a stage of `Count` items.
template <class T, int Count>
struct stage_room {
  __device__ __forceinline__ stage<T> operator*() { return stage<T>(bytes); }

  alignas(greater<std::size_t>(alignof(T), max_word_bytes)) unsigned char bytes[Count * sizeof(T)];
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif

#define GAIT_DETAIL_CHECK_STAGED(function, T)                                                      \
  static_assert(::gait::detail::is_stageable<T>,                                                   \
                function " holds its values in shared memory, and takes none of over 128 bytes. "  \
                         "Give it their indices, or one field at a time.")
