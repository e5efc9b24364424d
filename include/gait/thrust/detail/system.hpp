#pragma once

// Where Thrust runs an algorithm over iterators that have no memory. By themselves they count as
// the host's. So they do beside one other range, since Thrust then copies from host to device, and
// a functor over them may be host code. Beside more it cannot do that, and they follow the others.

#include "../../iterator/constant_iterator.hpp"
#include "../../iterator/counting_iterator.hpp"
#include "../../iterator/discard_iterator.hpp"

#include <thrust/execution_policy.h>
#include <thrust/iterator/iterator_traits.h>

namespace gait::detail {

struct without_memory : THRUST_NS_QUALIFIER::host_execution_policy<without_memory> {
  // Thrust refuses to so much as consider systems of which neither converts to the other.
  GAIT_HOST_DEVICE operator THRUST_NS_QUALIFIER::device_system_tag() const { return {}; }
};

template <class... Systems>
inline constexpr bool follows_to_device =
    sizeof...(Systems) > 2 &&
    (std::is_same_v<Systems, THRUST_NS_QUALIFIER::device_system_tag> || ...) &&
    ((std::is_same_v<Systems, without_memory> ||
      std::is_convertible_v<Systems, THRUST_NS_QUALIFIER::device_system_tag>) &&
     ...);

/// Thrust finds this by argument-dependent look-up.
template <class... Systems, require<(std::is_same_v<Systems, without_memory> || ...) &&
                                    follows_to_device<Systems...>> = 0>
GAIT_HOST_DEVICE THRUST_NS_QUALIFIER::device_system_tag select_system(Systems&...) {
  return {};
}

} // namespace gait::detail

THRUST_NAMESPACE_BEGIN

template <class T>
struct iterator_system<gait::constant_iterator<T>> {
  using type = gait::detail::without_memory;
};

template <class T>
struct iterator_system<gait::counting_iterator<T>> {
  using type = gait::detail::without_memory;
};

template <class Value>
struct iterator_system<gait::discard_iterator<Value>> {
  using type = gait::detail::without_memory;
};

THRUST_NAMESPACE_END
