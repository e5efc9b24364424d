#pragma once

#include "utility.hpp"

// std::is_invocable and std::invoke_result ask as host code, and under hipcc host code cannot call
// a `__device__` functor. These ask as host-device code, which can call any.

namespace gait::detail {

template <class F, class... Args>
GAIT_HOST_DEVICE auto try_call(F&& f, Args&&... args)
    -> decltype(static_cast<F&&>(f)(static_cast<Args&&>(args)...));

template <class Field, class Class, class Item>
GAIT_HOST_DEVICE auto try_call(Field Class::* field, Item&& item)
    -> decltype(static_cast<Item&&>(item).*field);

template <class F, class... Args>
using call_probe = decltype(detail::try_call(detail::declval<F>(), detail::declval<Args>()...));

/// Whether an expression of type `F` can be called with `Args`.
template <class F, class... Args>
inline constexpr bool can_call = is_detected<call_probe, F, Args...>;

/// Whether the functor `F` takes `Args`. The host compiler cannot tell for a `__device__` lambda.
template <class F, class... Args>
GAIT_HOST_DEVICE constexpr bool takes() {
  if constexpr (is_device_lambda<F>) {
    return true;
  } else {
    return can_call<F&, Args...>;
  }
}

template <class F, class... Args>
inline constexpr bool is_callable = takes<F, Args...>();

/// What `F` returns: from its const call, if it has one.
template <class F, class... Args>
using call_result_t =
    call_probe<std::conditional_t<can_call<const F&, Args...>, const F&, F&>, Args...>;

} // namespace gait::detail
