#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/iterator/transform_input_iterator.cuh>)
#include_next <cub/iterator/transform_input_iterator.cuh>
#else
#include "../../../iterators.hpp"

#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN
using ::gait::compat::TransformInputIterator;
CUB_NAMESPACE_END
#endif
