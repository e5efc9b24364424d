#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/iterator/constant_input_iterator.hpp>)
#include_next <hipcub/iterator/constant_input_iterator.hpp>
#else
#include "../../../iterators.hpp"

namespace hipcub {
using ::gait::compat::ConstantInputIterator;
} // namespace hipcub
#endif
