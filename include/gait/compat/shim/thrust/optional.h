#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/optional.h>)
#include_next <thrust/optional.h>
#else
#include <thrust/detail/config.h>

// Under hipcc, device code can use the standard library's.
#if defined(__HIP_PLATFORM_AMD__)
#include <optional>
#define GAIT_DETAIL_OPTIONAL ::std
#else
#include <cuda/std/optional>
#define GAIT_DETAIL_OPTIONAL ::cuda::std
#endif

THRUST_NAMESPACE_BEGIN
using GAIT_DETAIL_OPTIONAL::in_place;
using GAIT_DETAIL_OPTIONAL::in_place_t;
using GAIT_DETAIL_OPTIONAL::make_optional;
using GAIT_DETAIL_OPTIONAL::nullopt;
using GAIT_DETAIL_OPTIONAL::nullopt_t;
using GAIT_DETAIL_OPTIONAL::optional;
THRUST_NAMESPACE_END

#undef GAIT_DETAIL_OPTIONAL
#endif
