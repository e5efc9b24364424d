#pragma once

#include <rocprim/rocprim_version.hpp>

namespace gait::detail::backend {

// rocPRIM's cross-lane instructions need a whole warp, and in some lanes give an operator a value
// that nobody had. An older rocPRIM also chooses them from a list of GPUs that lacks some.
#if ROCPRIM_VERSION >= 300400 || defined(ROCPRIM_DISABLE_DPP)
inline constexpr bool has_cross_lane_paths = true;
#else
inline constexpr bool has_cross_lane_paths = false;
#endif

} // namespace gait::detail::backend
