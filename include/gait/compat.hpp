#pragma once

// What CUB and hipCUB removed, under the old names, in namespace gait::compat.

#include "compat/iterators.hpp"
#include "compat/strided_iterator.hpp"

#if GAIT_HAS_GPU
#include "compat/block_adjacent_difference.hpp"
#include "compat/texture_iterators.hpp"
#endif
