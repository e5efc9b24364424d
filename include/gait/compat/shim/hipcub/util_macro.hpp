#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/util_macro.hpp>)
#include_next <hipcub/util_macro.hpp>
#endif

// hipCUB removed its min and max together with these macros.
#if !defined(HIPCUB_MIN) && !defined(GAIT_SHIM_NO_FUNCTIONS)
#include "../../detail/cub_functions.hpp"

namespace hipcub {
using namespace ::gait::detail::old_extremes;
} // namespace hipcub
#endif

#if !defined(HIPCUB_MIN) && !defined(GAIT_SHIM_NO_MACROS)
#include "../../detail/macros.hpp"

#define HIPCUB_MIN GAIT_DETAIL_MIN
#define HIPCUB_MAX GAIT_DETAIL_MAX
#define HIPCUB_QUOTIENT_FLOOR GAIT_DETAIL_QUOTIENT_FLOOR
#define HIPCUB_QUOTIENT_CEILING GAIT_DETAIL_QUOTIENT_CEILING
#define HIPCUB_ROUND_DOWN_NEAREST GAIT_DETAIL_ROUND_DOWN_NEAREST
#define HIPCUB_ROUND_UP_NEAREST GAIT_DETAIL_ROUND_UP_NEAREST
#endif
