#pragma once

#include "../detail/construct.hpp"
#include "../lowering/skew.hpp"
#include "../tile/store.hpp"
#include "warp.hpp"
#include "warp_team.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// Shared memory has room for one such value for each thread of a block.
inline constexpr int max_held_bytes = 128;

template <class T>
inline constexpr bool fits_shared_memory = sizeof(T) <= max_held_bytes;

/// A warp writes the first `count` of some `items`, which have `operator[]` and `tile_at`, in tiles
/// of `N` that start where `out` is aligned.
template <int N, class Items, class Out>
__device__ __forceinline__ void warp_write(const Items& items, const Out& out, int count) {
  constexpr int period = lesser(2 * N, warp_lanes); // Two words make a sector.
  if (count == 0) return;
  const int lane = lane_in_warp();
  const auto sink = detail::lower<use::writing>(out);
  const int head = N > 1 ? lesser(count, (skew_period - detail::skew_of(sink)) % period) : 0;
  const int tiles = (count - head) / N;

  GAIT_DETAIL_NO_UNROLL
  for (int tile = lane; tile < tiles; tile += warp_lanes) {
    const int first = head + tile * N;
    const bool together = tile - lane + warp_lanes <= tiles;
    detail::write_tile(detail::moved(sink, first), items.template tile_at<N>(first),
                       warp_team<sink_t<Out>::leaves().skew_aligns>{lane, together});
  }
  if constexpr (N > 1) {
    const int last = head + tiles * N + lane;
    if (lane < head) detail::assign(*detail::advanced(out, lane), items[lane]);
    if (last < count) detail::assign(*detail::advanced(out, last), items[last]);
  }
}

/// Items in shared memory, from the start of a word. Each is constructed when it is put there. If
/// `PadEvery` is given, a spare word follows each so many: neighbouring lanes can then put tiles of
/// an even number of words without sharing banks.
template <class T, int PadEvery = 0>
struct shared_array {
  __device__ __forceinline__ explicit shared_array(void* room) : items(static_cast<T*>(room)) {}

  __device__ __forceinline__ T operator[](int i) const {
    if constexpr (moves_as_words) {
      return detail::copy_bits<T>(detail::make_array<word<unit>, bytes_of<T> / unit>(
          [&](int k) { return read_word<unit>(bytes_at(i) + k * unit); }));
    } else {
      return *address(i);
    }
  }

  __device__ __forceinline__ void put(int i, const T& item) const {
    if constexpr (moves_as_words) {
      const auto words = detail::copy_bits<array<word<unit>, bytes_of<T> / unit>>(item);
      GAIT_DETAIL_UNROLL
      for (int k = 0; k < words.size(); ++k) write_word(bytes_at(i) + k * unit, words[k]);
    } else {
      detail::construct_at(address(i), item);
    }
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
      return detail::make_array<T, N>([&](int i) { return (*this)[index * N + i]; });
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

  /// Items a tile, on the way to `Out`. Each of its columns may want a word.
  template <class Out>
  GAIT_HOST_DEVICE static constexpr int items_to_write() {
    return items_to_store<sink_t<Out>>(
        greater(source_t<const T*>::leaves().max_tile_items, items_within(64, bytes_of<T>)));
  }

  /// A warp writes the first `count` items.
  template <class Out>
  __device__ __forceinline__ void write(const Out& out, int count) const {
    detail::warp_write<items_to_write<Out>()>(*this, out, count);
  }

  /// The tile from any item on, in the form that is quickest to store as it is. If it is `Aligned`,
  /// it starts one of its words.
  template <int N, bool Aligned = false>
  __device__ __forceinline__ array<T, N> tile_at(int first) const {
    using Span = span<T, N, bytes_of<T>>;
    if constexpr (Span::is_wide) {
      pending_words<Span> words;
      words.start(plain_accessor{}, items + first, Aligned ? 0 : phase_of(items + first), 0,
                  Span::extent, true);
      const auto cell = words.template finish<Span, true>();
      return detail::make_array<T, N>([&](int i) { return Span::get(cell, i); });
    } else {
      return detail::make_array<T, N>([&](int i) { return items[first + i]; });
    }
  }

  T* items;

private:
  /// An item here is aligned as its size is, which may be more than its type asks.
  static constexpr int unit = largest_unit(bytes_of<T>);
  static constexpr bool moves_as_words = is_bitwise<T> && unit > static_cast<int>(alignof(T));

  __device__ __forceinline__ unsigned char* bytes_at(int i) const {
    return reinterpret_cast<unsigned char*>(address(i));
  }

  __device__ __forceinline__ T* address(int i) const {
    if constexpr (PadEvery == 0) {
      return items + i;
    } else {
      return detail::offset_by_bytes(items + i, quotient<PadEvery>(i) * max_word_bytes);
    }
  }

  template <class Span>
  __device__ __forceinline__ unsigned char* word_address(int tile, int word) const {
    constexpr int pitch = Span::extent + (PadEvery == 0 ? 0 : max_word_bytes);
    return reinterpret_cast<unsigned char*>(items) + tile * pitch + word * Span::word_bytes;
  }
};

/// The `PadEvery` for tiles of `items`, if they need any.
template <class T>
GAIT_HOST_DEVICE constexpr int padding_period(int items) {
  const bool is_even = items * bytes_of<T> % (2 * max_word_bytes) == 0;
  return items > 1 && is_even && alignof(T) <= max_word_bytes ? items : 0;
}

/// Shared memory for an array of `Count` items.
template <class T, int Count, int PadEvery = 0>
struct shared_storage {
  static constexpr int spare_bytes =
      PadEvery == 0 ? 0 : Count / greater(PadEvery, 1) * max_word_bytes;

  __device__ __forceinline__ auto operator*() { return shared_array<T, PadEvery>(bytes); }

  alignas(greater<std::size_t>(
      alignof(T), max_word_bytes)) unsigned char bytes[Count * sizeof(T) + spare_bytes];
};

} // namespace gait::detail
#endif
