#pragma once
#pragma GCC system_header

// Every header of CUB includes this one, so the old names come with any of them. They come by a
// using-directive, which gives way to a name that CUB or the user declares in `cub` itself.

#include_next <cub/util_macro.cuh>

#if CUB_VERSION >= 300000
#ifndef GAIT_SHIM_NO_FUNCTIONS
#include "../../detail/cub_functions.hpp"
#endif
#ifndef GAIT_SHIM_NO_MACROS
#include "../../detail/cub_macros.hpp"
#endif
#ifndef GAIT_SHIM_NO_OPERATORS
#include "../../detail/cub_operators.hpp"
#endif
#ifndef GAIT_SHIM_NO_TYPES
#include "../../detail/cub_types.hpp"
#endif
#if !defined(GAIT_SHIM_NO_PTX) && defined(__CUDACC__)
#include "../../detail/cub_ptx.hpp"
#endif

namespace gait::detail::old_cub {}

CUB_NAMESPACE_BEGIN
using namespace ::gait::detail::old_cub;
CUB_NAMESPACE_END
#endif
