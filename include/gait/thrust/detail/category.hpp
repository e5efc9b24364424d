#pragma once

#include "../../iterator/detail/category.hpp"

#include <thrust/device_ptr.h>

namespace gait::detail {

// Thrust's named tag for this, random_access_device_iterator_tag, can resolve to the host.
using device_category = category_t<THRUST_NS_QUALIFIER::device_ptr<int>>;

} // namespace gait::detail
