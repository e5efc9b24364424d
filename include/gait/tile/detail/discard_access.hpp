#pragma once

#include "../../iterator/discard_iterator.hpp"
#include "access.hpp"

namespace gait::detail {

/// A discarded column does not hold back the other columns of a zip.
template <class Value>
struct tile_access<discard_iterator<Value>> : item_access<discard_iterator<Value>> {
  static constexpr int item_bytes = 1;
  static constexpr bool wide_stores = true;
};

} // namespace gait::detail
