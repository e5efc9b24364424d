#pragma once

#include "../../detail/call.hpp"
#include "../zip_reference.hpp"
#include "member.hpp"
#include "traits.hpp"

// What a transform passes to its functor, and what it may return without dangling.

namespace gait::detail {

/// The value that `Reference` stands for.
template <class Reference, class Plain = remove_cvref_t<Reference>,
          bool Proxy = is_zip_reference<Plain> || is_item_proxy<Plain>>
struct referent {
  static constexpr bool by_proxy = false;
  using type = Plain;
};
template <class Reference, class Plain>
struct referent<Reference, Plain, true> {
  static constexpr bool by_proxy = true;
  using type = typename Plain::value_type;
};

/// A true reference is passed as it is. Anything else is const, so that a functor cannot return a
/// writable reference into it, and another library's proxy is first read.
template <class Reference, class Value = typename referent<Reference>::type>
using argument_t = std::conditional_t<
    std::is_reference_v<Reference>, Reference,
    const std::conditional_t<is_zip_reference<remove_cvref_t<Reference>> || std::is_void_v<Value>,
                             Reference, Value>&>;

template <class It>
using item_argument_t = argument_t<reference_t<It>, value_t<It>>;

// The parameter type of a functor that has exactly one signature.
template <class R, class Parameter>
GAIT_HOST_DEVICE Parameter parameter_of(R (*)(Parameter));
template <class R, class F, class Parameter>
GAIT_HOST_DEVICE Parameter parameter_of(R (F::*)(Parameter) const);
template <class R, class F, class Parameter>
GAIT_HOST_DEVICE Parameter parameter_of(R (F::*)(Parameter));
template <class F>
GAIT_HOST_DEVICE auto parameter_of(const F&) -> decltype(detail::parameter_of(&F::operator()));

template <class F>
using parameter_t = decltype(detail::parameter_of(detail::declval<F>()));

/// Whether `F` sees the very item `Argument` refers to, and no converted copy of it.
template <class F, class Argument, class = void>
inline constexpr bool binds_directly = true;
template <class F, class Argument>
inline constexpr bool binds_directly<F, Argument, std::void_t<parameter_t<F>>> =
    std::is_convertible_v<std::add_pointer_t<Argument>, std::add_pointer_t<parameter_t<F>>>;

/// Whether the reference that `F` returns outlives the call and the iterator. A writable one cannot
/// point into a temporary. Any other might point into the item or the functor, so those must last.
template <class F, class It, class Result>
GAIT_HOST_DEVICE constexpr bool result_lasts() {
  constexpr bool stateless = std::is_empty_v<F> || !std::is_class_v<given_functor_t<F>>;
  if constexpr (!std::is_reference_v<Result>) {
    return false;
  } else if constexpr (std::is_lvalue_reference_v<Result> &&
                       !std::is_const_v<std::remove_reference_t<Result>>) {
    return stateless || can_call<const F&, item_argument_t<It>>;
  } else {
    return stateless && std::is_reference_v<reference_t<It>> && binds_directly<F, reference_t<It>>;
  }
}

/// The `value_type` and `reference` of a transform that was given `Value`; void means "deduce".
template <class It, class F, class Value, class = void>
struct transform_result {
  // Misuse lands here too, and has its own static_assert.
  using stated = std::conditional_t<std::is_void_v<Value>, int, Value>;
  using value_type = remove_cvref_t<stated>;
  using reference = std::conditional_t<std::is_reference_v<stated>, stated, computed_t<stated>>;
  static constexpr bool gives_value = true;
};

template <class It, class F>
struct transform_result<
    It, F, void, std::enable_if_t<!is_device_lambda<F> && is_callable<F, item_argument_t<It>>>> {
  using result = call_result_t<F, item_argument_t<It>>;
  static constexpr bool gives_value = !std::is_void_v<result>;
  using usable = std::conditional_t<gives_value, result, int>;

  using value_type = typename referent<usable>::type;
  using reference = std::conditional_t<
      referent<usable>::by_proxy, remove_cvref_t<usable>,
      std::conditional_t<result_lasts<F, It, usable>(), usable, computed_t<value_type>>>;
};

} // namespace gait::detail
