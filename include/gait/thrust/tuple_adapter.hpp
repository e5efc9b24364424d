#pragma once

#include "../iterator/detail/function_box.hpp"
#include "../tuple.hpp"

#include <thrust/pair.h>
#include <thrust/tuple.h>

// So that `thrust::get` reads a zip's items.
THRUST_NAMESPACE_BEGIN
using ::gait::get;
THRUST_NAMESPACE_END

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class T>
inline constexpr bool is_thrust_tuple = false;
template <class... Ts>
inline constexpr bool is_thrust_tuple<THRUST_NS_QUALIFIER::tuple<Ts...>> = true;

// Older releases of Thrust do not tell the standard library about these.
template <class... Ts>
inline constexpr std::size_t foreign_arity<THRUST_NS_QUALIFIER::tuple<Ts...>> =
    THRUST_NS_QUALIFIER::tuple_size<THRUST_NS_QUALIFIER::tuple<Ts...>>::value;
template <class A, class B>
inline constexpr std::size_t foreign_arity<THRUST_NS_QUALIFIER::pair<A, B>> = 2;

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
  template <class Tuple, std::size_t... Nth>
  GAIT_HOST_DEVICE static auto to_thrust_tuple(Tuple& items, std::index_sequence<Nth...>) {
    return THRUST_NS_QUALIFIER::tuple<decltype(to_thrust(gait::get<Nth>(items)))...>(
        to_thrust(gait::get<Nth>(items))...);
  }

  template <class Tuple, std::size_t... Nth>
  GAIT_HOST_DEVICE static auto to_gait_tuple(const Tuple& items, std::index_sequence<Nth...>) {
    return gait::make_tuple(to_gait(THRUST_NS_QUALIFIER::get<Nth>(items))...);
  }
};

} // namespace detail

/// Lets a functor written for `thrust::tuple` work over gait's zips. Each zip argument reaches it
/// as a `thrust::tuple` of references to the columns; a `thrust::tuple` result becomes gait's.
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
  /// It keeps a copy of `f`.
  GAIT_HOST_DEVICE explicit thrust_tuple_adapter(const F& f) : box(f) {}

  /// Calls the functor, with the tuples translated.
  template <class... Args>
  GAIT_HOST_DEVICE auto operator()(Args&&... args) const {
    return call_with(translator::to_thrust(args)...);
  }
};

namespace no_adl {

/// Makes a `thrust_tuple_adapter`.
template <class F>
GAIT_HOST_DEVICE thrust_tuple_adapter<F> with_thrust_tuples(F f) {
  return thrust_tuple_adapter<F>(f);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
