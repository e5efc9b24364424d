#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/iterator/tex_ref_input_iterator.cuh>)
#include_next <cub/iterator/tex_ref_input_iterator.cuh>
#else
#include "../../../texture_iterators.hpp"

#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN
using ::gait::compat::TexRefInputIterator;
CUB_NAMESPACE_END
#endif
