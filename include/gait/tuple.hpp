#pragma once

#include "detail/structured_bindings.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

namespace detail {

/// How many items `get` finds in a tuple or in a zip's reference; 0 for any other type.
template <class T>
inline constexpr std::size_t arity = 0;
template <class... Ts>
inline constexpr std::size_t arity<tuple<Ts...>> = sizeof...(Ts);

template <class A, class B>
using require_same_arity = require<arity<A> != 0 && arity<A> == arity<B>>;

} // namespace detail

/// Item `Nth` of a tuple, or of what a zip iterator points to.
template <std::size_t Nth, class Tuple,
          detail::require<detail::arity<detail::remove_cvref_t<Tuple>> != 0> = 0>
GAIT_HOST_DEVICE constexpr decltype(auto) get(Tuple&& items) {
  using plain = detail::remove_cvref_t<Tuple>;
  static_assert(Nth < detail::arity<plain>,
                "The index given to gait::get must be less than the number of items.");
  return plain::template item_of<Nth>(std::forward<Tuple>(items));
}

namespace detail {

// An unqualified `get` reads other libraries' tuples as well as gait's.
template <std::size_t Nth, class Tuple>
using get_t = decltype(get<Nth>(detail::declval<Tuple>()));

template <class Tuple>
using first_item_t = get_t<0, Tuple>;

// NOLINTBEGIN(modernize-type-traits): under NVRTC, `::std` has no `_t` or `_v` for these.
template <std::size_t Nth, class Tuple>
using element_t = typename ::std::tuple_element<Nth, Tuple>::type;

template <class T, class = void>
inline constexpr std::size_t bound_arity = 0;
template <template <class...> class Tuple, class... Ts>
inline constexpr std::size_t bound_arity<
    Tuple<Ts...>, std::void_t<require<::std::tuple_size<Tuple<Ts...>>::value == sizeof...(Ts)>,
                              require<sizeof...(Ts) != 0>>> =
    is_detected<first_item_t, Tuple<Ts...>> ? sizeof...(Ts) : 0;
// NOLINTEND(modernize-type-traits)

/// How many items another library's tuple or pair has; 0 for any other type.
template <class T>
inline constexpr std::size_t foreign_arity = arity<T> == 0 ? bound_arity<T> : 0;

/// Whether `T` is anyone's tuple of `N` items.
template <class T, std::size_t N>
inline constexpr bool has_items = arity<remove_cvref_t<T>> + foreign_arity<remove_cvref_t<T>> == N;

template <class Other, class... Ts, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr bool items_convert(std::index_sequence<Nth...>) {
  if constexpr (!has_items<Other, sizeof...(Ts)>) {
    return false;
  } else if constexpr (sizeof...(Ts) == 1 && arity<remove_cvref_t<Other>> == 0) {
    // One that converts to the only item is that item.
    return !(std::is_convertible_v<Other, Ts> && ...) &&
           (std::is_convertible_v<get_t<Nth, Other>, Ts> && ...);
  } else {
    return (std::is_convertible_v<get_t<Nth, Other>, Ts> && ...);
  }
}

template <class Other, class... Ts>
inline constexpr bool imports = items_convert<Other, Ts...>(std::index_sequence_for<Ts...>{});

/// Whether another library's tuple can be made of the items of `Own`, rather than hold it whole.
template <class Foreign, class Own, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr bool exports_to(std::index_sequence<Nth...>) {
  if constexpr (foreign_arity<Foreign> != sizeof...(Nth)) {
    return false;
  } else if constexpr (sizeof...(Nth) == 1) {
    return !std::is_convertible_v<const Own&, remove_cvref_t<first_item_t<Foreign>>> &&
           std::is_constructible_v<Foreign, get_t<0, const Own&>>;
  } else {
    return std::is_constructible_v<Foreign, get_t<Nth, const Own&>...>;
  }
}

template <class Own, class Foreign>
inline constexpr bool exports = exports_to<Foreign, Own>(std::make_index_sequence<arity<Own>>{});

GAIT_DETAIL_HOST_CLEANUP
template <class Foreign, class Own, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr Foreign exported(const Own& items, std::index_sequence<Nth...>) {
  return Foreign(gait::get<Nth>(items)...);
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

template <class A, class B, std::size_t... Nth>
GAIT_HOST_DEVICE constexpr bool items_equal(const A& a, const B& b, std::index_sequence<Nth...>) {
  return ((gait::get<Nth>(a) == gait::get<Nth>(b)) && ...);
}

template <std::size_t Nth = 0, class A, class B>
GAIT_HOST_DEVICE constexpr bool items_less(const A& a, const B& b) {
  if (gait::get<Nth>(a) < gait::get<Nth>(b)) return true;
  if constexpr (Nth + 1 < arity<A>) {
    return !(gait::get<Nth>(b) < gait::get<Nth>(a)) && detail::items_less<Nth + 1>(a, b);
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

  /// From a copy of each item.
  GAIT_DETAIL_HOST_CLEANUP
  GAIT_HOST_DEVICE constexpr tuple(const Ts&... items) : leaves_{{items}...} {}

  /// From an argument for each item, which converts to it.
  GAIT_DETAIL_HOST_CLEANUP
  template <
      class... Args,
      detail::require<std::conjunction_v<
          std::bool_constant<!(detail::stands_for<detail::remove_cvref_t<Args>, tuple> && ...)>,
          std::bool_constant<detail::arguments_convert<detail::argument_list<Args...>,
                                                       detail::argument_list<Ts...>>>>> = 0>
  GAIT_HOST_DEVICE constexpr tuple(Args&&... items)
      : leaves_{{(GAIT_DETAIL_BEFORE_USER_CALL(), static_cast<Ts>(std::forward<Args>(items)))}...} {
  }

  /// From a zip's reference, or any library's tuple or pair, whose items convert.
  template <class Other,
            detail::require<!detail::stands_for<detail::remove_cvref_t<Other>, tuple>> = 0,
            detail::require<detail::imports<Other, Ts...>> = 0, class = void>
  GAIT_HOST_DEVICE constexpr tuple(Other&& other) : tuple(indices{}, std::forward<Other>(other)) {}

  /// To another library's tuple or pair.
  template <class Foreign, detail::require<detail::exports<tuple, Foreign>> = 0>
  GAIT_HOST_DEVICE constexpr operator Foreign() const {
    return detail::exported<Foreign>(*this, indices{});
  }

  /// The implementation of `gait::get`.
  template <std::size_t Nth, class Self>
  GAIT_HOST_DEVICE static constexpr decltype(auto) item_of(Self&& self) {
    auto& item = detail::leaf_at<Nth>(self.leaves_).item;
    if constexpr (std::is_lvalue_reference_v<Self> ||
                  std::is_lvalue_reference_v<detail::type_at<Nth, Ts...>>) {
      return item;
    } else {
      return std::move(item);
    }
  }

private:
  GAIT_DETAIL_HOST_CLEANUP
  template <std::size_t... Nth, class Other>
  GAIT_HOST_DEVICE constexpr tuple(std::index_sequence<Nth...>, Other&& other)
      : leaves_{{(GAIT_DETAIL_BEFORE_USER_CALL(),
                  // NOLINTNEXTLINE(bugprone-use-after-move): each `get` moves another item.
                  static_cast<Ts>(get<Nth>(std::forward<Other>(other))))}...} {}

  detail::tuple_leaves<indices, Ts...> leaves_;
};

template <class... Ts>
GAIT_DETAIL_GUIDE tuple(Ts...) -> tuple<Ts...>;

namespace no_adl {

/// A tuple of copies of the `items`.
template <class... Ts>
GAIT_HOST_DEVICE constexpr tuple<std::decay_t<Ts>...> make_tuple(Ts&&... items) {
  return tuple<std::decay_t<Ts>...>(std::forward<Ts>(items)...);
}

} // namespace no_adl

///@{
/// Tuples and zip references of one length compare item by item, from the first.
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
///@}

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
