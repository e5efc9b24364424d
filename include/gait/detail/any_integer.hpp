#pragma once

#include "utility.hpp"

namespace gait::detail {

/// An item of a list in braces, which may mix integers of any types. One that does not fit becomes
/// negative.
struct any_integer {
  template <class Integer, require<std::is_convertible_v<Integer, std::int64_t> &&
                                   !std::is_floating_point_v<Integer>> = 0>
  GAIT_HOST_DEVICE constexpr any_integer(Integer number)
      : value(static_cast<std::int64_t>(number)) {}

  std::int64_t value;
};

} // namespace gait::detail
