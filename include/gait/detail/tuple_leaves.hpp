#pragma once

#include "utility.hpp"

namespace gait::detail {

template <std::size_t I, class T>
struct tuple_leaf {
  T item;
};

template <std::size_t I, class T>
GAIT_HOST_DEVICE constexpr tuple_leaf<I, T>& leaf_at(tuple_leaf<I, T>& leaf) {
  return leaf;
}

template <std::size_t I, class T>
GAIT_HOST_DEVICE constexpr const tuple_leaf<I, T>& leaf_at(const tuple_leaf<I, T>& leaf) {
  return leaf; // NOLINT(bugprone-return-const-ref-from-parameter): it only picks a base class.
}

template <class Indices, class... Ts>
struct tuple_leaves;
template <std::size_t... I, class... Ts>
struct tuple_leaves<std::index_sequence<I...>, Ts...> : tuple_leaf<I, Ts>... {};

template <std::size_t I, class... Ts>
using type_at =
    decltype(std::remove_reference_t<decltype(detail::leaf_at<I>(
                 detail::declval<tuple_leaves<std::index_sequence_for<Ts...>, Ts...>&>()))>::item);

} // namespace gait::detail
