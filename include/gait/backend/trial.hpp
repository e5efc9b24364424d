#pragma once

// `compile_trial<Trial>()` stops the build if a call of a `Trial` on the device reaches host code.

#include "runtime.hpp"

#if GAIT_BACKEND_CUDA && defined(__NVCC__)
#include "cuda/trial.hpp"
#elif GAIT_HAS_GPU
namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Clang refuses such a call in the kernel itself.
template <class Trial>
void compile_trial() {}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
#endif
