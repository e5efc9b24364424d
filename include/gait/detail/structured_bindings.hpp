#pragma once

// What structured bindings ask of gait's arrays, tuples and zip references.

#include "tuple_leaves.hpp"

namespace gait {

template <class T, int N>
struct array;
template <class... Ts>
class tuple;
template <class Value, class... Columns>
class zip_reference;

} // namespace gait

namespace std {

template <class T, int N>
struct tuple_size<gait::array<T, N>> : gait::detail::size_constant<static_cast<size_t>(N)> {};
template <size_t Nth, class T, int N>
struct tuple_element<Nth, gait::array<T, N>> {
  using type = T;
};

template <class... Ts>
struct tuple_size<gait::tuple<Ts...>> : gait::detail::size_constant<sizeof...(Ts)> {};
template <size_t Nth, class... Ts>
struct tuple_element<Nth, gait::tuple<Ts...>> {
  using type = gait::detail::type_at<Nth, Ts...>;
};

template <class Value, class... Columns>
struct tuple_size<gait::zip_reference<Value, Columns...>> : tuple_size<gait::tuple<Columns...>> {};
template <size_t Nth, class Value, class... Columns>
struct tuple_element<Nth, gait::zip_reference<Value, Columns...>>
    : tuple_element<Nth, gait::tuple<Columns...>> {};

// Without a standard library, nothing else says what const does.
#if !GAIT_DETAIL_HAS_STD
template <class T, int N>
struct tuple_size<const gait::array<T, N>> : tuple_size<gait::array<T, N>> {};
template <size_t Nth, class T, int N>
struct tuple_element<Nth, const gait::array<T, N>> {
  using type = const T;
};

template <class... Ts>
struct tuple_size<const gait::tuple<Ts...>> : tuple_size<gait::tuple<Ts...>> {};
template <size_t Nth, class... Ts>
struct tuple_element<Nth, const gait::tuple<Ts...>> {
  using type = const gait::detail::type_at<Nth, Ts...>;
};

template <class Value, class... Columns>
struct tuple_size<const gait::zip_reference<Value, Columns...>>
    : tuple_size<gait::tuple<Columns...>> {};
template <size_t Nth, class Value, class... Columns>
struct tuple_element<Nth, const gait::zip_reference<Value, Columns...>>
    : tuple_element<Nth, const gait::tuple<Columns...>> {};
#endif

} // namespace std
