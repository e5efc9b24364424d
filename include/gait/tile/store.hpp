#pragma once

#include "detail/all_access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class It, class T>
inline constexpr bool is_storable =
    is_random_access<It> && std::is_assignable_v<reference_t<It>, const T&>;

} // namespace detail

/// `out[i] = tile[i]` for each item, in accesses of up to 16 bytes wherever the composition ends
/// in contiguous memory. Any alignment is fine, and no other byte is written.
///
///     gait::store(out + 4 * thread, tile);
template <class It, class T, int N>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(It out, const array<T, N>& tile) {
  static_assert(detail::is_storable<It, T>,
                "gait::store needs a random-access iterator or a pointer to which the tile's items "
                "can be assigned.");
  if constexpr (detail::is_storable<It, T>) {
    detail::tile_access<It>::store(out, tile, detail::alone{});
  }
}

namespace detail {

/// Writes the items from `out + offset` that lie before `out + valid`.
template <class It, class T, int N>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void write_partial_tile(const It& out, int offset, int valid,
                                                            const array<T, N>& tile) {
  if (valid >= offset + N) return gait::store(detail::advanced(out, offset), tile);
  if constexpr (is_storable<It, T>) {
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < N; ++i) {
      if (offset + i < valid) detail::assign(*detail::advanced(out, offset + i), tile[i]);
    }
  }
}

} // namespace detail

/// Writes only the first `valid` items, which may be any number.
template <class It, class T, int N>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(It out, const array<T, N>& tile,
                                               std::int64_t valid) {
  detail::write_partial_tile(out, 0, detail::valid_items(valid, N), tile);
}

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
