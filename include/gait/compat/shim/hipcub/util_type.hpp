#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/util_type.hpp>)
#include_next <hipcub/util_type.hpp>

#include <hipcub/hipcub_version.hpp>
#endif

#if (!defined(HIPCUB_VERSION) || HIPCUB_VERSION >= 400300) && !defined(GAIT_SHIM_NO_TYPES)
#include "../../detail/traits.hpp"

namespace hipcub {
using namespace ::gait::detail::old_traits;
} // namespace hipcub
#endif
