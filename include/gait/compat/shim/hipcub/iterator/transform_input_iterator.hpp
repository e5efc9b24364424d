#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/iterator/transform_input_iterator.hpp>)
#include_next <hipcub/iterator/transform_input_iterator.hpp>
#else
#include "../../../iterators.hpp"

namespace hipcub {
using ::gait::compat::TransformInputIterator;
} // namespace hipcub
#endif
