#pragma once

// The small types that CUB removed.

#include "traits.hpp"

#include <cub/util_namespace.cuh>
#include <cuda/std/limits>

namespace gait::detail::old_cub {

using namespace old_traits;

template <int Value>
struct Int2Type {
  enum { VALUE = Value };
};

template <class T, int Count>
struct ArrayWrapper {
  T array[Count];
};

} // namespace gait::detail::old_cub

// Users specialise this one, so it must be declared in CUB's own namespace.
CUB_NAMESPACE_BEGIN

template <class T>
struct FpLimits {
  static_assert(::cuda::std::numeric_limits<T>::is_specialized,
                "Specialise cub::FpLimits or cuda::std::numeric_limits for this type.");

  GAIT_HOST_DEVICE static constexpr T Max() { return (::cuda::std::numeric_limits<T>::max)(); }
  GAIT_HOST_DEVICE static constexpr T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }
};

CUB_NAMESPACE_END
