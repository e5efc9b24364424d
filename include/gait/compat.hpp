#pragma once

// What CUB and hipCUB removed, under the old names, in namespace gait::compat.

#include <gait/compat/iterators.hpp>
#include <gait/compat/strided_iterator.hpp>

#if GAIT_HAS_GPU
#include <gait/compat/block_adjacent_difference.hpp>
#include <gait/compat/texture_iterators.hpp>
#endif
