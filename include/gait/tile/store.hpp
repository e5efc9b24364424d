#pragma once

#include "../lowering/lower_adaptors.hpp"
#include "../lowering/write_tile.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class It>
GAIT_HOST_DEVICE constexpr bool stores_are_wide() {
  if constexpr (is_storable<It, value_t<It>> ||
                (is_random_access<It> && std::is_void_v<value_t<It>>)) {
    using node = lowered_t<use::writing, It>;
    return (node::leaves().wide_stores && !node::leaves().has_axes) ||
           records_of<node>::are_possible();
  } else {
    return false;
  }
}

} // namespace detail

/// Whether tiles can write all the memory behind `It` several items at a time. Those of a
/// layout do only if its last stride allows it, so it does not count.
template <class It>
inline constexpr bool has_wide_stores = detail::stores_are_wide<detail::remove_cvref_t<It>>();

namespace no_adl {

/// `out[i] = tile[i]` for each item, in accesses of up to 16 bytes wherever the composition ends
/// in contiguous memory. Any alignment is fine, and no other byte is written.
///
///     gait::store(out + 4 * thread, tile);
GAIT_DETAIL_HOST_CLEANUP
template <class It, class T, int N>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(It out, const array<T, N>& tile) {
  GAIT_DETAIL_CHECK_OUTPUT("gait::store", It, T)
  if constexpr (detail::is_storable<It, T>) {
    detail::write_tile(detail::lower<detail::use::writing>(out), tile, detail::alone{});
  }
}

} // namespace no_adl

namespace detail {

/// Writes the items from `out + offset` that lie before `out + valid`.
GAIT_DETAIL_HOST_CLEANUP
template <class It, class T, int N, class Team>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_partial_tile(const It& out, int offset, int valid,
                                                            const array<T, N>& tile, Team team) {
  if constexpr (is_storable<It, T>) {
    if (valid >= offset + N) {
      return detail::write_tile(detail::lower<use::writing>(detail::advanced(out, offset)), tile,
                                team);
    }
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (offset + i < valid) detail::assign(*detail::advanced(out, offset + i), tile[i]);
    }
  } else {
    gait::store(out, tile); // Its static_assert says what is wrong.
  }
}

} // namespace detail

namespace no_adl {

/// Writes only the first `valid` items, which may be any number.
template <class It, class T, int N>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(It out, const array<T, N>& tile,
                                               std::int64_t valid) {
  detail::write_partial_tile(out, 0, detail::valid_items(valid, N), tile, detail::alone{});
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
