#pragma once
#pragma GCC system_header

// Every header of Thrust includes this one, so the old names come with any of them. They come by a
// using-directive, which gives way to a name that Thrust or the user declares in `thrust` itself.

#include_next <thrust/detail/config.h>

#if THRUST_VERSION >= 300000 && !defined(GAIT_SHIM_NO_MACROS)
#include "../../../detail/thrust_macros.hpp"
#endif

#if THRUST_VERSION >= 300000 && !defined(GAIT_SHIM_NO_THRUST)
#include "../../../detail/thrust_names.hpp"

THRUST_NAMESPACE_BEGIN
using namespace ::gait::detail::old_thrust;
THRUST_NAMESPACE_END
#endif
