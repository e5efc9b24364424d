#pragma once

// What the peers of both vendors need.

#include <gait/config.hpp>

#include <utility>

namespace bench::peer {

/// Calls `F` with the `Count` items of a peer's tuple.
template <class F, std::size_t Count>
struct on_tuple {
  template <class Tuple>
  __host__ __device__ auto operator()(const Tuple& items) const {
    return call(items, std::make_index_sequence<Count>{});
  }

  template <class Tuple, std::size_t... I>
  __host__ __device__ auto call(const Tuple& items, std::index_sequence<I...>) const {
    using std::get; // So that argument-dependent look-up finds the peer's own.
    return f(get<I>(items)...);
  }

  F f;
};

struct times {
  __host__ __device__ int operator()(int i) const { return i * factor; }
  int factor;
};

struct over {
  __host__ __device__ int operator()(int i) const { return i / divisor; }
  int divisor;
};

template <class To>
struct converted {
  template <class T>
  __host__ __device__ To operator()(const T& item) const {
    return static_cast<To>(item);
  }
};

} // namespace bench::peer
