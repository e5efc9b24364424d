#pragma once

#include <gait/config.hpp>

#include <utility>

namespace bench::peer {

/// Calls `F` with the two items of a peer's tuple.
template <class T, class F>
struct on_pair {
  template <class Pair>
  __host__ __device__ auto operator()(const Pair& pair) const {
    using std::get; // So that argument-dependent look-up finds the peer's own.
    return F{}(T(get<0>(pair)), T(get<1>(pair)));
  }
};

} // namespace bench::peer
