#pragma once

// CUB's old operators. One is libcu++'s wherever that means the same, since CUB picks its fast
// paths by the operator's type.

#include "../../config.hpp"

#include <cub/version.cuh>
#include <cuda/functional>
#include <cuda/std/functional>

namespace gait::detail::old_cub {

using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;

// These keep their first argument if the two tie or are unordered. cuda::minimum does not, nor does
// cuda::maximum in later releases.
struct Min {
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr ::cuda::std::common_type_t<A, B> operator()(A&& a, B&& b) const {
    return b < a ? b : a;
  }
};

#if CUB_VERSION < 300100
using Max = ::cuda::maximum<>;
#else
struct Max {
  template <class A, class B>
  GAIT_HOST_DEVICE constexpr ::cuda::std::common_type_t<A, B> operator()(A&& a, B&& b) const {
    return b > a ? b : a;
  }
};
#endif

/// `Op`, with its arguments the other way round.
template <class Op>
struct BinaryFlip {
  GAIT_HOST_DEVICE constexpr explicit BinaryFlip(Op op) : binary_op(op) {}

  template <class A, class B>
  GAIT_HOST_DEVICE constexpr decltype(auto) operator()(A&& a, B&& b) {
    return binary_op(static_cast<B&&>(b), static_cast<A&&>(a));
  }

  Op binary_op;
};

template <class Op>
GAIT_HOST_DEVICE constexpr BinaryFlip<Op> MakeBinaryFlip(Op op) {
  return BinaryFlip<Op>(op);
}

} // namespace gait::detail::old_cub
