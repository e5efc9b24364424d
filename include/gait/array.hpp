#pragma once

#include "detail/structured_bindings.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class T, int N>
struct array_storage {
  using type = T[static_cast<std::size_t>(N)];
};

#if GAIT_DETAIL_SPILLS_ONE_BOOL
template <>
struct array_storage<bool, 1> {
  /// Its second member keeps it in a register.
  union type {
    GAIT_HOST_DEVICE constexpr operator bool*() { return &item; }
    GAIT_HOST_DEVICE constexpr operator const bool*() const { return &item; }

    bool item;
    unsigned char unused;
  };
};
#endif

} // namespace detail

/// `N` items by value, for host and device: the type of a tile. An aggregate, like `std::array`.
///
///     gait::array<int, 3> tile{1, 2, 3};
///     for (int& item : tile) item *= 2;
///     auto [x, y, z] = tile;
template <class T, int N>
struct array {
  static_assert(N > 0, "A gait::array must hold at least one item.");

  /// The type of an item.
  using value_type = T;

  typename detail::array_storage<T, N>::type items; ///< The items, as a C array.

  ///@{
  /// As in `std::array`. No index is checked.
  GAIT_HOST_DEVICE static constexpr int size() { return N; }
  GAIT_HOST_DEVICE constexpr T& operator[](std::ptrdiff_t i) { return items[i]; }
  GAIT_HOST_DEVICE constexpr const T& operator[](std::ptrdiff_t i) const { return items[i]; }
  GAIT_HOST_DEVICE constexpr T* data() { return items; }
  GAIT_HOST_DEVICE constexpr const T* data() const { return items; }
  GAIT_HOST_DEVICE constexpr T* begin() { return items; }
  GAIT_HOST_DEVICE constexpr const T* begin() const { return items; }
  GAIT_HOST_DEVICE constexpr T* end() { return items + N; }
  GAIT_HOST_DEVICE constexpr const T* end() const { return items + N; }
  ///@}

  ///@{
  /// For structured bindings.
  template <std::size_t Nth>
  GAIT_HOST_DEVICE constexpr T& get() & {
    return items[Nth];
  }
  template <std::size_t Nth>
  GAIT_HOST_DEVICE constexpr const T& get() const& {
    return items[Nth];
  }
  template <std::size_t Nth>
  GAIT_HOST_DEVICE constexpr T&& get() && {
    return std::move(items[Nth]);
  }
  ///@}
};

template <class T, class... Rest>
GAIT_DETAIL_GUIDE array(T, Rest...) -> array<T, 1 + static_cast<int>(sizeof...(Rest))>;

/// Whether all the items are equal.
template <class T, int N>
GAIT_HOST_DEVICE constexpr bool operator==(const array<T, N>& a, const array<T, N>& b) {
  for (int i = 0; i < N; ++i) {
    if (!(a[i] == b[i])) return false;
  }
  return true;
}

/// Whether some item differs.
template <class T, int N>
GAIT_HOST_DEVICE constexpr bool operator!=(const array<T, N>& a, const array<T, N>& b) {
  return !(a == b);
}

namespace detail {

GAIT_DETAIL_HOST_CLEANUP
template <class T, class Item, int... Nth>
GAIT_DETAIL_INLINE_CALLS GAIT_HOST_DEVICE
GAIT_DETAIL_INLINE constexpr array<T, static_cast<int>(sizeof...(Nth))>
make_array(Item& item, std::integer_sequence<int, Nth...>) {
  return {{static_cast<T>(item(Nth))...}};
}

/// `{item(0), ..., item(N - 1)}`, called in that order. `T` needs no default constructor.
template <class T, int N, class Item>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE constexpr array<T, N> make_array(Item item) {
  return detail::make_array<T>(item, std::make_integer_sequence<int, N>{});
}

} // namespace detail
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
