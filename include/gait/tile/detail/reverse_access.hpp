#pragma once

#include "../../iterator/reverse_iterator.hpp"
#include "access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A load is passed down with its step negated, and a store with its items reversed.
template <class It>
struct tile_access<reverse_iterator<It>> {
  using iterator = reverse_iterator<It>;
  using next = tile_access<It>;

  static constexpr int item_bytes = next::item_bytes;
  static constexpr bool wide_loads = next::wide_loads;
  static constexpr bool wide_stores = next::wide_stores;
  static constexpr bool may_be_sparse = next::may_be_sparse;

  static bool is_sparse(const iterator& it) { return next::is_sparse(it.base()); }

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    return next::template fetch<N, -Step>(detail::advanced(it.base(), -1), inner);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const iterator& it,
                                                        const array<T, N>& items, Team) {
    next::store(detail::advanced(it.base(), -N),
                detail::make_array<T, N>([&](int i) -> const T& { return items[N - 1 - i]; }),
                alone{});
  }

  template <int N>
  GAIT_HOST_DEVICE static int skew(const iterator& it, std::int64_t index) {
    const int forwards = next::template skew<N>(it.base(), -index);
    return forwards == 0 ? 0 : N - forwards;
  }

  static const volatile void* origin(const iterator& it) {
    return next::origin(detail::advanced(it.base(), -1));
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
