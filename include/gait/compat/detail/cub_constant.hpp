#pragma once

// CUB's headers for reductions and run lengths used to bring its constant iterator.

#include <cub/version.cuh>

#if CUB_VERSION >= 300000 && !defined(GAIT_SHIM_NO_ITERATORS)
#include "../iterators.hpp"

namespace gait::detail::old_cub {
using compat::ConstantInputIterator;
} // namespace gait::detail::old_cub
#endif
