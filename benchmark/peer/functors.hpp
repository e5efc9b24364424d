#pragma once

#include <gait/config.hpp>

#include <utility>

namespace bench::peer {

/// Calls `F` with the `Count` items of a peer's tuple, each as a `T`.
template <class T, class F, std::size_t Count>
struct on_tuple {
  template <class Tuple>
  __host__ __device__ auto operator()(const Tuple& items) const {
    return call(items, std::make_index_sequence<Count>{});
  }

  template <class Tuple, std::size_t... I>
  __host__ __device__ auto call(const Tuple& items, std::index_sequence<I...>) const {
    using std::get; // So that argument-dependent look-up finds the peer's own.
    return f(T(get<I>(items))...);
  }

  F f;
};

/// The results of two functors, as the peer's `Pair`.
template <class Pair, class F, class G>
struct both {
  template <class T>
  __host__ __device__ Pair operator()(T item) const {
    return Pair(F{}(item), G{}(item));
  }
};

} // namespace bench::peer
