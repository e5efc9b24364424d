#pragma once

#include <gait/functional.hpp>

#include <cuda/functional>

namespace bench::peer {

/// CUB's own spelling of an operator on `T`s, for which it has tunings and instructions.
template <class T, class Op>
auto known([[maybe_unused]] Op op) {
  if constexpr (std::is_same_v<Op, gait::plus>) {
    return cuda::std::plus<T>{};
  } else if constexpr (std::is_same_v<Op, gait::maximum>) {
    return cuda::maximum<T>{};
  } else {
    return op;
  }
}

} // namespace bench::peer
