#pragma once

#include "detail/utility.hpp"

#include <cstddef>

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

template <class... Ts>
class tuple;

namespace detail {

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

/// How many items `get` finds in a tuple or in a zip's reference; 0 for any other type.
template <class T>
inline constexpr std::size_t arity = 0;
template <class... Ts>
inline constexpr std::size_t arity<tuple<Ts...>> = sizeof...(Ts);

template <class A, class B>
using require_same_arity = require<arity<A> != 0 && arity<A> == arity<B>>;

} // namespace detail

/// Item `I` of a tuple, or of what a zip iterator points to.
template <std::size_t I, class Tuple,
          detail::require<detail::arity<detail::remove_cvref_t<Tuple>> != 0> = 0>
GAIT_HOST_DEVICE constexpr decltype(auto) get(Tuple&& items) {
  using plain = detail::remove_cvref_t<Tuple>;
  static_assert(I < detail::arity<plain>,
                "The index given to gait::get must be less than the number of items.");
  return plain::template item_of<I>(std::forward<Tuple>(items));
}

namespace detail {

template <std::size_t I, class Tuple>
using get_t = decltype(gait::get<I>(detail::declval<Tuple>()));

template <class Other, class... Ts, std::size_t... I>
GAIT_HOST_DEVICE constexpr bool items_convert(std::index_sequence<I...>) {
  if constexpr (arity<remove_cvref_t<Other>> == sizeof...(Ts)) {
    return (std::is_convertible_v<get_t<I, Other>, Ts> && ...);
  } else {
    return false;
  }
}

template <class... Args>
struct argument_list {};

template <class Args, class Items, class = void>
inline constexpr bool arguments_convert = false;
template <class... Args, class... Ts>
inline constexpr bool arguments_convert<argument_list<Args...>, argument_list<Ts...>,
                                        std::enable_if_t<sizeof...(Args) == sizeof...(Ts)>> =
    (std::is_convertible_v<Args, Ts> && ...);

/// Whether `Other` is `Tuple` or has its own conversion to it, which a constructor must not rival.
template <class Other, class Tuple>
inline constexpr bool stands_for = std::is_same_v<Other, Tuple>;

template <class A, class B, std::size_t... I>
GAIT_HOST_DEVICE constexpr bool items_equal(const A& a, const B& b, std::index_sequence<I...>) {
  return ((gait::get<I>(a) == gait::get<I>(b)) && ...);
}

template <std::size_t I = 0, class A, class B>
GAIT_HOST_DEVICE constexpr bool items_less(const A& a, const B& b) {
  if (gait::get<I>(a) < gait::get<I>(b)) return true;
  if constexpr (I + 1 < arity<A>) {
    return !(gait::get<I>(b) < gait::get<I>(a)) && detail::items_less<I + 1>(a, b);
  } else {
    return false;
  }
}

} // namespace detail

/// The value of a zip iterator: a tuple for host and device that is trivially copyable if its items
/// are. It compares lexicographically, and works with structured bindings.
///
///     gait::tuple<int, float> entry{1, 0.5f};
///     auto [key, weight] = entry;
template <class... Ts>
class tuple {
  static_assert(sizeof...(Ts) > 0, "A gait::tuple must hold at least one item.");

  using indices = std::index_sequence_for<Ts...>;

public:
  tuple() = default;

  GAIT_DETAIL_HOST_CLEANUP
  GAIT_HOST_DEVICE constexpr tuple(const Ts&... items) : leaves_{{items}...} {}

  GAIT_DETAIL_HOST_CLEANUP
  template <
      class... Args,
      detail::require<std::conjunction_v<
          std::bool_constant<!(detail::stands_for<detail::remove_cvref_t<Args>, tuple> && ...)>,
          std::bool_constant<detail::arguments_convert<detail::argument_list<Args...>,
                                                       detail::argument_list<Ts...>>>>> = 0>
  GAIT_HOST_DEVICE constexpr tuple(Args&&... items)
      : leaves_{{static_cast<Ts>(std::forward<Args>(items))}...} {}

  /// From a tuple, or a zip's reference, of other types.
  template <class Other,
            detail::require<!detail::stands_for<detail::remove_cvref_t<Other>, tuple>> = 0,
            detail::require<detail::items_convert<Other, Ts...>(indices{})> = 0, class = void>
  GAIT_HOST_DEVICE constexpr tuple(Other&& other) : tuple(indices{}, std::forward<Other>(other)) {}

  /// The implementation of `gait::get`.
  template <std::size_t I, class Self>
  GAIT_HOST_DEVICE static constexpr decltype(auto) item_of(Self&& self) {
    auto& item = detail::leaf_at<I>(self.leaves_).item;
    if constexpr (std::is_lvalue_reference_v<Self> ||
                  std::is_lvalue_reference_v<detail::type_at<I, Ts...>>) {
      return item;
    } else {
      return std::move(item);
    }
  }

private:
  GAIT_DETAIL_HOST_CLEANUP
  template <std::size_t... I, class Other>
  GAIT_HOST_DEVICE constexpr tuple(std::index_sequence<I...>, Other&& other)
      // NOLINTNEXTLINE(bugprone-use-after-move): each `get` moves another item.
      : leaves_{{static_cast<Ts>(gait::get<I>(std::forward<Other>(other)))}...} {}

  detail::tuple_leaves<indices, Ts...> leaves_;
};

template <class... Ts>
tuple(Ts...) -> tuple<Ts...>;

template <class... Ts>
GAIT_HOST_DEVICE constexpr tuple<std::decay_t<Ts>...> make_tuple(Ts&&... items) {
  return tuple<std::decay_t<Ts>...>(std::forward<Ts>(items)...);
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator==(const A& a, const B& b) {
  return detail::items_equal(a, b, std::make_index_sequence<detail::arity<A>>{});
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator!=(const A& a, const B& b) {
  return !(a == b);
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator<(const A& a, const B& b) {
  return detail::items_less(a, b);
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator>(const A& a, const B& b) {
  return b < a;
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator<=(const A& a, const B& b) {
  return !(b < a);
}

template <class A, class B, detail::require_same_arity<A, B> = 0>
GAIT_HOST_DEVICE constexpr bool operator>=(const A& a, const B& b) {
  return !(a < b);
}

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS

namespace std {

template <class... Ts>
struct tuple_size<gait::tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};

template <size_t I, class... Ts>
struct tuple_element<I, gait::tuple<Ts...>> {
  using type = gait::detail::type_at<I, Ts...>;
};

} // namespace std
