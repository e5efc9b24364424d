#pragma once
#pragma GCC system_header

#if __has_include_next(<hipcub/iterator/discard_output_iterator.hpp>)
#include_next <hipcub/iterator/discard_output_iterator.hpp>
#else
#include "../../../iterators.hpp"

namespace hipcub {
using ::gait::compat::DiscardOutputIterator;
} // namespace hipcub
#endif
