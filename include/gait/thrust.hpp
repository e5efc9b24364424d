#pragma once

// Opt-in glue for Thrust and rocThrust. Include it before passing them one of gait's zip, transform
// output or discard iterators.

#include "iterator.hpp"
#include "tile.hpp"

#include <thrust/device_ptr.h>
#include <thrust/tuple.h>
#include <thrust/version.h>

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

// Thrust's named tag for this, random_access_device_iterator_tag, can resolve to the host.
using device_category = category_t<THRUST_NS_QUALIFIER::device_ptr<int>>;

} // namespace detail

/// `It`, marked so that Thrust runs on the device when it is given no policy. It is for iterators
/// that do not say so themselves: those over raw pointers, textures and counters.
///
///     auto first = gait::on_device(gait::make_strided_iterator<3>(device_floats));
///     float sum = thrust::reduce(first, first + count);
template <class It>
class device_iterator : public detail::adaptor<device_iterator<It>, It, detail::value_t<It>,
                                               detail::reference_t<It>, detail::device_category> {
  static_assert(detail::is_random_access<It>,
                "gait::on_device needs a random-access iterator or a pointer.");

public:
  device_iterator() = default;
  GAIT_HOST_DEVICE constexpr explicit device_iterator(It it) : device_iterator::adaptor(it) {}
};

template <class It>
GAIT_HOST_DEVICE constexpr device_iterator<It> on_device(It it) {
  return device_iterator<It>(it);
}

template <class It>
struct tile_traits<device_iterator<It>> {
  GAIT_HOST_DEVICE static const It& unwrap(const device_iterator<It>& it) { return it.base(); }
};

namespace detail {

template <class T>
inline constexpr bool is_thrust_tuple = false;
template <class... Ts>
inline constexpr bool is_thrust_tuple<THRUST_NS_QUALIFIER::tuple<Ts...>> = true;

/// Turns tuples into the other library's, to any depth, and leaves other values alone.
struct tuple_translator {
  template <class T>
  GAIT_HOST_DEVICE static decltype(auto) to_thrust(T&& x) {
    using plain = remove_cvref_t<T>;
    if constexpr (arity<plain> > 0) {
      return to_thrust_tuple(x, std::make_index_sequence<arity<plain>>{});
    } else if constexpr (std::is_lvalue_reference_v<T>) {
      return x;
    } else {
      return plain(x);
    }
  }

  template <class T>
  GAIT_HOST_DEVICE static auto to_gait(const T& x) {
    if constexpr (is_thrust_tuple<T>) {
      return to_gait_tuple(x,
                           std::make_index_sequence<THRUST_NS_QUALIFIER::tuple_size<T>::value>{});
    } else {
      return x;
    }
  }

private:
  template <class Tuple, std::size_t... I>
  GAIT_HOST_DEVICE static auto to_thrust_tuple(Tuple& items, std::index_sequence<I...>) {
    return THRUST_NS_QUALIFIER::tuple<decltype(to_thrust(gait::get<I>(items)))...>(
        to_thrust(gait::get<I>(items))...);
  }

  template <class Tuple, std::size_t... I>
  GAIT_HOST_DEVICE static auto to_gait_tuple(const Tuple& items, std::index_sequence<I...>) {
    return gait::make_tuple(to_gait(THRUST_NS_QUALIFIER::get<I>(items))...);
  }
};

} // namespace detail

/// Lets a functor written for `thrust::tuple` work over gait's zips. Each zip argument reaches it
/// as a `thrust::tuple` of references to the columns; a `thrust::tuple` result comes back as
/// gait's.
///
///     thrust::for_each(thrust::device, rows, rows + count, gait::with_thrust_tuples(saxpy{}));
template <class F>
class thrust_tuple_adapter : detail::function_box<F, thrust_tuple_adapter<F>> {
  using box = detail::function_box<F, thrust_tuple_adapter>;
  using translator = detail::tuple_translator;

  template <class... Args>
  GAIT_HOST_DEVICE auto call_with(Args&&... args) const {
    using result = detail::remove_cvref_t<detail::call_result_t<F, Args...>>;
    if constexpr (std::is_void_v<result>) {
      box::template call<void>(std::forward<Args>(args)...);
    } else {
      return translator::to_gait(box::template call<result>(std::forward<Args>(args)...));
    }
  }

public:
  thrust_tuple_adapter() = default;
  GAIT_HOST_DEVICE explicit thrust_tuple_adapter(const F& f) : box(f) {}

  template <class... Args>
  GAIT_HOST_DEVICE auto operator()(Args&&... args) const {
    return call_with(translator::to_thrust(args)...);
  }
};

template <class F>
GAIT_HOST_DEVICE thrust_tuple_adapter<F> with_thrust_tuples(F f) {
  return thrust_tuple_adapter<F>(f);
}

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS

// Thrust assigns to a temporary only if it has been told that the temporary is a proxy.
THRUST_NAMESPACE_BEGIN
namespace detail {

#if THRUST_VERSION >= 300100
template <class Value, class... Columns>
inline constexpr bool is_proxy_reference_v<gait::zip_reference<Value, Columns...>> = true;
template <class It, class F>
inline constexpr bool is_proxy_reference_v<gait::transform_output_reference<It, F>> = true;
template <>
inline constexpr bool is_proxy_reference_v<gait::discarded> = true;
#else
template <class Value, class... Columns>
struct is_proxy_reference<gait::zip_reference<Value, Columns...>> : true_type {};
template <class It, class F>
struct is_proxy_reference<gait::transform_output_reference<It, F>> : true_type {};
template <>
struct is_proxy_reference<gait::discarded> : true_type {};
#endif

} // namespace detail
THRUST_NAMESPACE_END
