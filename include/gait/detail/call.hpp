#pragma once

#include "utility.hpp"

// Calling a user's functor. std::is_invocable and std::invoke_result ask as host code, and under
// hipcc host code cannot call a `__device__` functor. These ask as host-device code, which can.

GAIT_DETAIL_BEGIN_HOST_CALLS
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

// Converting an item to the parameter type of the user's functor is the user's intent.
GAIT_DETAIL_BEGIN_NARROWING

/// `f(args...)` as a `Result`, converted while the temporaries of the call are still alive.
/// `f` may be a pointer to a data member. A functor whose call is not const is called on a copy.
GAIT_DETAIL_HOST_CLEANUP
template <class Result, class F, class... Args>
GAIT_HOST_DEVICE constexpr Result call_as(const F& f, Args&&... args) {
  using plain = std::conditional_t<std::is_reference_v<Result>, Result, std::remove_cv_t<Result>>;
  GAIT_DETAIL_BEFORE_USER_CALL();
  if constexpr (std::is_member_object_pointer_v<F>) {
    return static_cast<plain>((std::forward<Args>(args), ...).*f);
  } else if constexpr (can_call<const F&, Args...>) {
    return static_cast<plain>(f(std::forward<Args>(args)...));
  } else {
    F copy = f;
    return static_cast<plain>(copy(std::forward<Args>(args)...));
  }
}

GAIT_DETAIL_END_NARROWING

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
