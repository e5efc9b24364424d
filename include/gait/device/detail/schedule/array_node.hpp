#pragma once

#include "../../../detail/linkage.hpp"
#include "../../../lowering/memory_node.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A step of 1, for a slice that starts a whole number of tiles further on, and so is aligned
/// alike.
struct by_tiles : step<1> {};

/// Consecutive items that are close at hand, in shared memory or the cache. A `memory_node` keeps
/// its loads out of branches, which takes a dozen instructions a tile; this one does not.
///
/// `WarpAgrees` if a warp's tiles are aligned alike. `IsPadded` if the words of any may overhang.
template <class T, bool WarpAgrees, bool IsPadded>
struct array_node {
  template <class Step>
  __device__ __forceinline__ array_node slice(std::int64_t n, Step /*by*/) const {
    static_assert(std::is_base_of_v<step<1>, Step>);
    const auto i = static_cast<int>(n);
    const int moved_bytes = std::is_same_v<Step, by_tiles> ? 0 : i * bytes_of<T>;
    return {items + i, phase + static_cast<unsigned>(moved_bytes)};
  }

  template <int N>
  __device__ __forceinline__ ready<T, N> fetch([[maybe_unused]] bool inner) const {
    using Span = span<T, N, bytes_of<T>>;
    if constexpr (Span::is_wide) {
      const cells<Span::cell_count> cell = read_cells<Span, N>(inner);
      return {detail::make_array<T, N>([&](int i) { return Span::template get<true>(cell, i); })};
    } else {
      return {detail::make_array<T, N>([&](int i) { return items[i]; })};
    }
  }

  const T* items;
  unsigned phase;

private:
  template <class Span, int N>
  __device__ __forceinline__ cells<Span::cell_count> read_cells(bool inner) const {
    const unsigned shift = phase % Span::word_bytes;
    const unsigned char* const aligned = reinterpret_cast<const unsigned char*>(items) - shift;
    if (shift == 0) return read_words<Span, Span::words>(aligned);
    if (IsPadded || inner) {
      return Span::template shift_down<WarpAgrees>(read_words<Span, Span::words + 1>(aligned),
                                                   static_cast<int>(shift));
    }
    cells<Span::cell_count> cell{};
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) Span::put(cell, i, items[i]);
    return cell;
  }

  template <class Span, int Count>
  __device__ __forceinline__ static cells<Count * Span::word_cells>
  read_words(const unsigned char* aligned) {
    return detail::bit_cast<cells<Count * Span::word_cells>>(
        detail::make_array<word<Span::word_bytes>, Count>(
            [&](int i) { return read_word<Span::word_bytes>(aligned + i * Span::word_bytes); }));
  }
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
