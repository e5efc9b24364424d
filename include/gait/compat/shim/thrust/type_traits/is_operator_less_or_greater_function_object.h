#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/type_traits/is_operator_less_or_greater_function_object.h>)
#include_next <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#else
#include "../../../../detail/parts.hpp"

#include <thrust/functional.h>

#include <functional>

THRUST_NAMESPACE_BEGIN
template <class Op>
inline constexpr bool is_operator_less_function_object_v =
    ::gait::detail::is_instance<less, Op> || ::gait::detail::is_instance<::std::less, Op>;
template <class Op>
using is_operator_less_function_object =
    ::std::bool_constant<is_operator_less_function_object_v<Op>>;

template <class Op>
inline constexpr bool is_operator_greater_function_object_v =
    ::gait::detail::is_instance<greater, Op> || ::gait::detail::is_instance<::std::greater, Op>;
template <class Op>
using is_operator_greater_function_object =
    ::std::bool_constant<is_operator_greater_function_object_v<Op>>;

template <class Op>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<Op> || is_operator_greater_function_object_v<Op>;
template <class Op>
using is_operator_less_or_greater_function_object =
    ::std::bool_constant<is_operator_less_or_greater_function_object_v<Op>>;
THRUST_NAMESPACE_END
#endif
