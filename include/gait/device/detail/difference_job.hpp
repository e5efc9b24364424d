#pragma once

#include "../../block/no_neighbour.hpp"
#include "launch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// What an adjacent difference computes, whichever kernel reads and writes the items.
template <class Op, class Predecessor>
struct difference_job {
  static constexpr bool may_be_in_place = false; ///< That has a kernel of its own.

  template <class T, int N>
  __device__ __forceinline__ auto of_tile(const array<T, N>& items, const T& before) {
    using result = remove_cvref_t<decltype(op(before, before))>;
    return detail::make_array<result, N>(
        [&](int i) { return op(items[i], i == 0 ? before : items[i - 1]); });
  }

  /// Item `i`, and the one before it if there is one.
  template <class In>
  __device__ __forceinline__ static array<value_t<In>, 2> read_pair(const In& in, std::int64_t i) {
    return {{*detail::advanced(in, i), *detail::advanced(in, i == 0 ? 0 : i - 1)}};
  }

  /// Without a predecessor, the first item of a range is written as it is, in its own type.
  template <class Out, class T>
  __device__ __forceinline__ void write(const Out& out, std::int64_t i, const array<T, 2>& pair) {
    if constexpr (std::is_same_v<Predecessor, no_neighbour>) {
      if (i == 0) return detail::assign(*out, pair[0]);
    } else {
      if (i == 0) return detail::assign(*out, op(pair[0], static_cast<const T&>(predecessor)));
    }
    detail::assign(*detail::advanced(out, i), op(pair[0], pair[1]));
  }

  template <class In, class Out>
  __device__ __forceinline__ void item(const In& in, const Out& out, std::int64_t i) {
    write(out, i, difference_job::read_pair(in, i));
  }

  // Reading the item before the tile again hits the cache, and spares a shuffle or a barrier.
  template <int N, class Node, class Place>
  __device__ __forceinline__ auto fetch(const Node& source, const Place& place) {
    return [this, tile = source.slice(place.index, place.by).template fetch<N>(true),
            before = detail::moved(source, place.index - 1).template fetch<1>(N > 1)]()
               GAIT_DETAIL_INLINE_LAMBDA mutable {
                 const auto items = tile();
                 return this->of_tile(items, before()[0]);
               };
  }

  Op op;
  Predecessor predecessor;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
