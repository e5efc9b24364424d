#pragma once

#include "../../backend/memory.hpp"
#include "even_cut.hpp"

// Among many stores a load takes long, and a thread that waits for it stores nothing. So a block
// asks the cache for the input of a later one. That takes no registers, changes no result, and
// touches only sectors that hold items of the range.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Visits leaves, and has a block of `Threads` prefetch the first `Items` of each that is dense.
template <int Items, int Threads>
struct prefetcher {
  template <class T, std::int64_t Spacing>
  __device__ __forceinline__ void operator()(const linear_layout<T, step<Spacing>>& layout) const {
    constexpr std::int64_t distance = magnitude(Spacing);
    if constexpr (distance <= sector_bytes) sectors<Items * distance>(layout.bounds(Items).lowest);
  }

  template <int Bits, class Byte>
  __device__ __forceinline__ void
  operator()(const packed_layout<Bits, Byte, step<1>>& layout) const {
    sectors<Items * Bits / 8>(layout.first());
  }

  template <class Layout>
  __device__ __forceinline__ void operator()(const Layout& /*scattered*/) const {}

  template <int Bytes, class T>
  __device__ __forceinline__ static void sectors(T* lowest) {
    GAIT_DETAIL_UNROLL
    for (int first = 0; first < Bytes; first += Threads * sector_bytes) {
      const int byte = first + static_cast<int>(threadIdx.x % Threads) * sector_bytes;
      if (byte < Bytes) backend::prefetch(detail::offset_by_bytes(lowest, byte));
    }
  }
};

/// A block prefetches the `Tiles` of `in` from number `first` on, if there are so many.
template <int Tiles, int N, int Threads, class In>
__device__ __forceinline__ void read_ahead(const even_cut<N, Threads>& cut, std::int64_t first,
                                           const In& in) {
  if (first + Tiles > cut.tiles) return;
  const prefetcher<Tiles * N, Threads> prefetch;
  cut.origin_of(detail::lower<use::reading>(in), {first, Tiles}).visit_memory(prefetch);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
