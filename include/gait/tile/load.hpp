#pragma once

#include "detail/all_access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class It>
inline constexpr bool is_loadable =
    is_random_access<It> && std::is_convertible_v<reference_t<It>, value_t<It>>;

/// The items from `it + offset` that lie before `it + valid`, then copies of `fill`.
GAIT_DETAIL_HOST_CLEANUP
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<value_t<It>, N>
read_partial_tile(const It& it, int offset, int valid, const value_t<It>& fill) {
  if (valid >= offset + N) {
    return detail::read_tile<N>(detail::advanced(it, offset),
                                offset >= N && valid >= offset + 2 * N);
  }
  return detail::make_array<value_t<It>, N>([&](int i) -> value_t<It> {
    if (offset + i < valid) return *detail::advanced(it, offset + i);
    return fill;
  });
}

} // namespace detail

/// The items `it[0]` to `it[N - 1]`, in accesses of up to 16 bytes wherever the composition ends
/// in contiguous memory. Any alignment is fine, and no byte outside those items' span is read.
///
///     gait::array<float, 4> tile = gait::load<4>(it + 4 * thread);
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<detail::value_t<It>, N> load(It it) {
  static_assert(detail::is_loadable<It>,
                "gait::load needs a random-access iterator or a pointer that can be read.");
  if constexpr (detail::is_loadable<It>) {
    return detail::read_tile<N>(it, false);
  } else {
    return {};
  }
}

/// Reads only the first `valid` items, which may be any number, and sets the rest to `fill`.
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<detail::value_t<It>, N>
load(It it, std::int64_t valid, const detail::value_t<It>& fill) {
  if constexpr (detail::is_loadable<It>) {
    return detail::read_partial_tile<N>(it, 0, detail::valid_items(valid, N), fill);
  } else {
    return gait::load<N>(it); // Its static_assert says what is wrong.
  }
}

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
