#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/iterator/tex_ref_input_iterator.hpp>)
#include_next <hipcub/iterator/tex_ref_input_iterator.hpp>
#else
#include "../../../texture_iterators.hpp"

namespace hipcub {
using ::gait::compat::TexRefInputIterator;
} // namespace hipcub
#endif
