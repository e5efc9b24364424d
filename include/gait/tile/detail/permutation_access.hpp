#pragma once

#include "../../iterator/permutation_iterator.hpp"
#include "access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The indices move as a tile, and the values one by one.
template <class Values, class Indices>
struct tile_access<permutation_iterator<Values, Indices>>
    : item_access<permutation_iterator<Values, Indices>> {
  using iterator = permutation_iterator<Values, Indices>;
  using next = tile_access<Indices>;

  static constexpr int item_bytes = greater(next::item_bytes, item_access<iterator>::item_bytes);
  static constexpr bool wide_loads = next::wide_loads;

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    return [values = it.values(),
            pending = next::template fetch<N, Step>(it.base(), inner)]() mutable {
      const auto indices = pending();
      return detail::make_array<value_t<Values>, N>([&](int i) -> value_t<Values> {
        return *detail::advanced(values, static_cast<std::int64_t>(indices[i]));
      });
    };
  }

  static const volatile void* origin(const iterator& it) {
    return tile_access<Values>::origin(it.values());
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
