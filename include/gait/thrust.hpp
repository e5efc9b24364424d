#pragma once

// Opt-in glue for Thrust and rocThrust. Include it before passing them a gait iterator whose items
// have no address to write to: a zip, a packed or a discard iterator, or one that calls a functor.

#include "iterator.hpp"
#include "thrust/detail/system.hpp"
#include "thrust/device_iterator.hpp"
#include "thrust/tuple_adapter.hpp"
#include "tile.hpp"

#include <thrust/version.h>

// Thrust assigns to a temporary only if it has been told that the temporary is a proxy.
THRUST_NAMESPACE_BEGIN
namespace detail {

#if THRUST_VERSION >= 300100
template <class Value, class... Columns>
inline constexpr bool is_proxy_reference_v<gait::zip_reference<Value, Columns...>> = true;
template <class It, class F, class Value>
inline constexpr bool is_proxy_reference_v<gait::transform_output_reference<It, F, Value>> = true;
template <class F, class Value>
inline constexpr bool is_proxy_reference_v<gait::tabulate_output_reference<F, Value>> = true;
template <class Value, class Place>
inline constexpr bool is_proxy_reference_v<gait::detail::value_proxy<Value, Place>> = true;
template <>
inline constexpr bool is_proxy_reference_v<gait::discarded> = true;
#else
template <class Value, class... Columns>
struct is_proxy_reference<gait::zip_reference<Value, Columns...>> : true_type {};
template <class It, class F, class Value>
struct is_proxy_reference<gait::transform_output_reference<It, F, Value>> : true_type {};
template <class F, class Value>
struct is_proxy_reference<gait::tabulate_output_reference<F, Value>> : true_type {};
template <class Value, class Place>
struct is_proxy_reference<gait::detail::value_proxy<Value, Place>> : true_type {};
template <>
struct is_proxy_reference<gait::discarded> : true_type {};
#endif

} // namespace detail
THRUST_NAMESPACE_END
