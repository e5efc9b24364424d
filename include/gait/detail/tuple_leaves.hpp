#pragma once

#include "utility.hpp"

namespace gait::detail {

template <std::size_t Nth, class T>
struct tuple_leaf {
  T item;
};

template <std::size_t Nth, class T>
GAIT_HOST_DEVICE constexpr tuple_leaf<Nth, T>& leaf_at(tuple_leaf<Nth, T>& leaf) {
  return leaf;
}

template <std::size_t Nth, class T>
GAIT_HOST_DEVICE constexpr const tuple_leaf<Nth, T>& leaf_at(const tuple_leaf<Nth, T>& leaf) {
  return leaf; // NOLINT(bugprone-return-const-ref-from-parameter): it only picks a base class.
}

template <class Indices, class... Ts>
struct tuple_leaves;
template <std::size_t... Nth, class... Ts>
struct tuple_leaves<std::index_sequence<Nth...>, Ts...> : tuple_leaf<Nth, Ts>... {};

template <std::size_t Nth, class... Ts>
using type_at =
    decltype(std::remove_reference_t<decltype(detail::leaf_at<Nth>(
                 detail::declval<tuple_leaves<std::index_sequence_for<Ts...>, Ts...>&>()))>::item);

} // namespace gait::detail
