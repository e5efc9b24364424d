#pragma once

// What the vendors' block discontinuity is given in place of the user's items and operator.

#include "../../backend/kernel.hpp"
#include "../../detail/call.hpp"
#include "../../detail/construct.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// Calls `op(a, b, index)` if it can be, and otherwise `op(a, b)`.
template <class Op, class T>
__device__ __forceinline__ auto call_with_index(Op& op, const T& a, const T& b, int index) {
  if constexpr (can_call<Op&, const T&, const T&, int>) {
    return op(a, b, index);
  } else {
    return op(a, b);
  }
}

/// A `T` with the default constructor that the vendors' flags need. Like their shared memory, it
/// holds no object until it is assigned to, and destroys none.
template <class T>
union vacant {
  __device__ vacant() {} // NOLINT(modernize-use-equals-default): that one would be deleted.
  __device__ vacant(const T& held) : item(held) {}
  __device__ vacant(const vacant& other) : item(other.item) {}
  __device__ ~vacant() {} // NOLINT(modernize-use-equals-default): likewise.

  __device__ vacant& operator=(const vacant& other) {
    if (this != &other) detail::construct_at(__builtin_addressof(item), other.item);
    return *this;
  }

  __device__ operator const T&() const { return item; }

  T item;
};

// Under hipcc the standard trait does not see a `__device__` constructor.
template <class T>
GAIT_HOST_DEVICE auto try_default() -> decltype(void(T()));
template <class T>
using default_probe = decltype(detail::try_default<T>());

template <class T>
using flagged_t = std::conditional_t<is_detected<default_probe, T>, shareable_t<T>, vacant<T>>;

/// The one signature that both vendors recognise as taking the index, and pass on unchanged.
template <class T, class Op, class Item = flagged_t<T>>
struct flag_test {
  mutable Op op;
  __device__ __forceinline__ bool operator()(const Item& earlier, const Item& later,
                                             int index) const {
    return static_cast<bool>(detail::call_with_index<Op, T>(op, earlier, later, index));
  }
};

/// `Op` for pairs whose later item is one of the first `valid`, and false for the rest.
template <class Op>
struct among_valid {
  template <class T>
  __device__ __forceinline__ bool operator()(const T& earlier, const T& later, int index) {
    return index < valid && static_cast<bool>(detail::call_with_index(op, earlier, later, index));
  }

  Op op;
  int valid;
};

} // namespace gait::detail
#endif
