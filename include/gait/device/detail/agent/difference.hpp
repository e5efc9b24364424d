#pragma once

#include "../../../backend/kernel.hpp"
#include "../../../block/no_neighbour.hpp"
#include "../../../lowering/lowering.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class T, class Op, class Predecessor>
struct difference_agent {
  static constexpr bool reads_neighbours = true;

  __device__ __forceinline__ void start_block(std::int64_t number) {
    if (saved != nullptr) saved += number;
  }

  __device__ __forceinline__ void finish_reading() const {
    if (saved != nullptr) __syncthreads();
  }

  // Reading the item before the tile again hits the cache, and spares a shuffle or a barrier.
  template <int N, class Node>
  __device__ __forceinline__ auto fetch(const Node& source, std::int64_t index, bool first) {
    const bool is_saved = first && saved != nullptr;
    return [this, is_saved, tile = detail::moved(source, index).template fetch<N>(true),
            before = detail::moved(source, index - (is_saved ? 0 : 1)).template fetch<1>(N > 1)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 auto previous = before();
                 if (is_saved) detail::construct_at(previous.data(), *saved);
                 const auto items = tile();
                 using result = remove_cvref_t<decltype(op(items[0], items[0]))>;
                 return detail::make_array<result, N>([&](int i) {
                   return op(items[i], i == 0 ? static_cast<const T&>(previous[0]) : items[i - 1]);
                 });
               };
  }

  /// Item `i`, and the one before it if there is one.
  template <class In>
  __device__ __forceinline__ array<T, 2> read(const In& in, std::int64_t i, bool first) const {
    const bool is_saved = first && saved != nullptr;
    array<T, 2> pair{
        {*detail::advanced(in, i), *detail::advanced(in, i == 0 || is_saved ? i : i - 1)}};
    if (is_saved) detail::construct_at(pair.data() + 1, *saved);
    return pair;
  }

  /// Without a predecessor, the first item of a range is written as it is, in its own type.
  template <class Out>
  __device__ __forceinline__ void write(const Out& out, std::int64_t i, const array<T, 2>& pair) {
    if constexpr (std::is_same_v<Predecessor, no_neighbour>) {
      if (i == 0) return detail::assign(*out, pair[0]);
    } else {
      if (i == 0) return detail::assign(*out, op(pair[0], static_cast<const T&>(predecessor)));
    }
    detail::assign(*detail::advanced(out, i), op(pair[0], pair[1]));
  }

  Op op;
  Predecessor predecessor;
  const T* saved = nullptr; ///< In place, the item before each block as it was.
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
