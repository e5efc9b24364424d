#pragma once

#include "../../iterator/detail/category.hpp"
#include "../tile_traits.hpp"
#include "write_span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A fetch that has nothing left to do.
template <class T, int N>
struct ready {
  array<T, N> items;
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> operator()() { return std::move(items); }
};

/// The interface of every `tile_access`, with the item-by-item behaviour that is right for any
/// iterator. Each adaptor's specialisation replaces the members that it can pass on to its base.
template <class It>
struct item_access {
  /// The size of the widest item in the memory behind the iterator.
  static constexpr int item_bytes =
      bytes_of<std::conditional_t<std::is_void_v<value_t<It>>, char, value_t<It>>>;

  /// Whether `fetch` can read words anywhere.
  static constexpr bool wide_loads = false;

  /// Whether `store` writes words everywhere.
  static constexpr bool wide_stores = false;

  /// Whether `is_sparse` can be true.
  static constexpr bool may_be_sparse = false;

  /// Whether items lie so far apart that neighbouring threads had better read neighbouring items.
  static bool is_sparse(const It& /*it*/) { return false; }

  /// Starts reading the `N` items `it[i * Step]`, and returns a function, to be called once, that
  /// gives them as an array. Keeping the two apart puts the loads of several columns or tiles in
  /// flight together. `inner` promises that a further tile on each side belongs to the range.
  GAIT_DETAIL_HOST_CLEANUP
  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const It& it, bool /*inner*/) {
    return ready<value_t<It>, N>{detail::make_array<value_t<It>, N>(
        [&](int i) -> value_t<It> { return *detail::advanced(it, i * Step); })};
  }

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const It& it, const array<T, N>& items,
                                                        Team) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) detail::assign(*detail::advanced(it, i), items[i]);
  }

  /// By how many items, fewer than `N`, `it + index` is past a place where a store of `N` items is
  /// aligned. It is a hint, and touches no memory.
  template <int N>
  GAIT_HOST_DEVICE static constexpr int skew(const It& /*it*/, std::int64_t /*index*/) {
    return 0;
  }

  /// An address that is equal for two iterators over the same items, or null if none is known.
  static const volatile void* origin(const It& /*it*/) { return nullptr; }
};

template <class It, class>
struct tile_access : item_access<It> {};

/// Passes everything on to the equivalent iterator `Unwrap::unwrap(it)`.
template <class It, class Unwrap>
struct unwrapping_access {
  using next = tile_access<remove_cvref_t<decltype(Unwrap::unwrap(detail::declval<const It&>()))>>;

  static constexpr int item_bytes = next::item_bytes;
  static constexpr bool wide_loads = next::wide_loads;
  static constexpr bool wide_stores = next::wide_stores;
  static constexpr bool may_be_sparse = next::may_be_sparse;

  static bool is_sparse(const It& it) { return next::is_sparse(Unwrap::unwrap(it)); }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const It& it, bool inner) {
    return [pending = next::template fetch<N, Step>(Unwrap::unwrap(it), inner)]() mutable {
      auto items = pending();
      return detail::make_array<value_t<It>, N>([&](int i) { return std::move(items[i]); });
    };
  }

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const It& it, const array<T, N>& items,
                                                        Team team) {
    next::store(Unwrap::unwrap(it), items, team);
  }

  template <int N>
  GAIT_HOST_DEVICE static int skew(const It& it, std::int64_t index) {
    return next::template skew<N>(Unwrap::unwrap(it), index);
  }

  static const volatile void* origin(const It& it) { return next::origin(Unwrap::unwrap(it)); }
};

/// Unwraps an iterator that derives from `adaptor` to the base that it moves in step with.
struct unwrap_adaptor {
  template <class It>
  GAIT_HOST_DEVICE static const auto& unwrap(const It& it) {
    return static_cast<const typename It::adaptor&>(it).base();
  }
};

template <class It>
struct tile_access<It, std::void_t<decltype(tile_traits<It>::unwrap(detail::declval<const It&>()))>>
    : unwrapping_access<It, tile_traits<It>> {};

/// The `N` items `it[i * Step]`, at once.
template <int N, std::int64_t Step = 1, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<value_t<It>, N> read_tile(const It& it, bool inner) {
  return tile_access<It>::template fetch<N, Step>(it, inner)();
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
