#pragma once

// Every header that needs a GPU compiler includes this one.

#include "../detail/std.hpp"

#if !GAIT_HAS_GPU
#error                                                                                             \
    "This gait header needs nvcc or hipcc. A host compiler can use <gait/iterator.hpp> and <gait/tile.hpp>."
#elif GAIT_HAS_HOST
#include "status.hpp"
#endif
