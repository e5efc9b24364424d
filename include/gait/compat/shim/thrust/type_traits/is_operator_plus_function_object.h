#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/type_traits/is_operator_plus_function_object.h>)
#include_next <thrust/type_traits/is_operator_plus_function_object.h>
#else
#include "../../../../detail/parts.hpp"

#include <thrust/functional.h>

#include <functional>

THRUST_NAMESPACE_BEGIN
template <class Op>
inline constexpr bool is_operator_plus_function_object_v =
    ::gait::detail::is_instance<plus, Op> || ::gait::detail::is_instance<::std::plus, Op>;
template <class Op>
using is_operator_plus_function_object =
    ::std::bool_constant<is_operator_plus_function_object_v<Op>>;
THRUST_NAMESPACE_END
#endif
