#pragma once

#include "../../iterator/zip_iterator.hpp"
#include "access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// Each column moves as a tile of its own, with its own alignment.
template <class... Its>
struct tile_access<zip_iterator<Its...>> {
  using iterator = zip_iterator<Its...>;
  using indices = std::index_sequence_for<Its...>;

  GAIT_HOST_DEVICE static constexpr std::size_t find_widest() {
    constexpr int bytes[] = {tile_access<Its>::item_bytes...};
    std::size_t found = 0;
    for (std::size_t i = 1; i < sizeof...(Its); ++i) found = bytes[i] > bytes[found] ? i : found;
    return found;
  }

  static constexpr std::size_t widest = find_widest();
  using widest_access = tile_access<type_at<widest, Its...>>;

  static constexpr int item_bytes = widest_access::item_bytes;
  static constexpr bool wide_loads = (tile_access<Its>::wide_loads || ...);
  static constexpr bool wide_stores = (tile_access<Its>::wide_stores && ...);
  static constexpr bool may_be_sparse = (tile_access<Its>::may_be_sparse || ...);

  static bool is_sparse(const iterator& it) { return any_is_sparse(it, indices{}); }

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    return fetch_columns<N, Step>(it, inner, indices{});
  }

  template <class Row, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const iterator& it,
                                                        const array<Row, N>& rows, Team team) {
    if constexpr (arity<Row> == sizeof...(Its)) {
      store_columns(it, rows, team, indices{});
    } else {
      item_access<iterator>::store(it, rows, team);
    }
  }

  template <int N>
  GAIT_HOST_DEVICE static int skew(const iterator& it, std::int64_t index) {
    return widest_access::template skew<N>(gait::get<widest>(it.base()), index);
  }

  static const volatile void* origin(const iterator& it) { return first_origin(it, indices{}); }

private:
  template <int N, class... Columns>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto to_rows(Columns... columns) {
    return detail::make_array<value_t<iterator>, N>(
        [&](int i) { return value_t<iterator>(std::move(columns[i])...); });
  }

  template <int N, class... Pending>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto join(Pending... pending) {
    return [pending...]() mutable { return to_rows<N>(pending()...); };
  }

  template <int N, std::int64_t Step, std::size_t... I>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch_columns(const iterator& it, bool inner,
                                                                std::index_sequence<I...>) {
    return join<N>(tile_access<Its>::template fetch<N, Step>(gait::get<I>(it.base()), inner)...);
  }

  GAIT_DETAIL_HOST_CLEANUP
  template <std::size_t I, class Row, int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto to_column(const array<Row, N>& rows) {
    using item = remove_cvref_t<get_t<I, const Row&>>;
    return detail::make_array<item, N>([&](int i) { return gait::get<I>(rows[i]); });
  }

  template <class Row, int N, class Team, std::size_t... I>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void
  store_columns(const iterator& it, const array<Row, N>& rows, Team team,
                std::index_sequence<I...>) {
    (tile_access<Its>::store(gait::get<I>(it.base()), to_column<I>(rows), team), ...);
  }

  template <std::size_t... I>
  static bool any_is_sparse(const iterator& it, std::index_sequence<I...>) {
    return (tile_access<Its>::is_sparse(gait::get<I>(it.base())) || ...);
  }

  template <std::size_t... I>
  static const volatile void* first_origin(const iterator& it, std::index_sequence<I...>) {
    for (auto* address : {tile_access<Its>::origin(gait::get<I>(it.base()))...}) {
      if (address != nullptr) return address;
    }
    return nullptr;
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
