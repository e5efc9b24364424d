#pragma once

#include "../lowering/lower_adaptors.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class It>
GAIT_HOST_DEVICE constexpr bool loads_are_always_wide() {
  if constexpr (is_loadable<It>) {
    constexpr profile leaves = source_t<It>::leaves();
    return leaves.wide_loads && !leaves.has_axes && !leaves.may_be_sparse;
  } else {
    return false;
  }
}

struct wide_check {
  template <class Layout>
  GAIT_HOST_DEVICE void operator()(const Layout& layout) {
    are_wide = are_wide && layout.has_wide_tiles();
  }

  bool are_wide;
};

/// The first `N` items. `inner` promises that a further tile on each side belongs to the range.
GAIT_DETAIL_HOST_CLEANUP
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<value_t<It>, N> read_tile(const It& it, bool inner) {
  return detail::lower<use::reading>(it).template fetch<N>(inner)();
}

/// The items from `it + offset` that lie before `it + valid`, then copies of `fill`.
GAIT_DETAIL_HOST_CLEANUP
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<value_t<It>, N>
read_partial_tile(const It& it, int offset, int valid, const value_t<It>& fill) {
  using T = value_t<It>;
  const auto read_whole = [&]() GAIT_DETAIL_INLINE_LAMBDA {
    return detail::read_tile<N>(detail::advanced(it, offset),
                                offset >= N && valid >= offset + 2 * N);
  };
  if constexpr (GAIT_DETAIL_BRANCHES_AROUND_LOADS && is_bitwise<T>) {
    if (valid >= offset + N) return read_whole();
    if (valid <= offset) return detail::make_array<T, N>([&](int) { return fill; });
    return detail::read_first_items<N>(detail::lower<use::reading>(detail::advanced(it, offset)),
                                       valid - offset, fill);
  } else if constexpr (packs_into_cells<T, N> && source_t<It>::leaves().wide_loads) {
    // Narrow items would take a register each, even in a kernel whose tiles are all whole. A loop
    // over cells takes few, and all its loads but the first hit the cache.
    using packed = cells<N * bytes_of<T> / 4>;
    packed cell{};
    if (valid >= offset + N) {
      cell = detail::copy_bits<packed>(read_whole());
    } else {
      cell = detail::copy_bits<packed>(detail::make_array<T, N>([&](int) { return fill; }));
      GAIT_DETAIL_NO_UNROLL
      for (int i = valid - 1; i >= offset; --i) {
        const T item = *detail::advanced(it, i);
        detail::push_front(cell, item);
      }
    }
    return detail::make_array<T, N>(
        [&](int i) { return detail::unpack<T, bytes_of<T>>(cell, i * bytes_of<T>); });
  } else {
    if (valid >= offset + N) return read_whole();
    return detail::make_array<T, N>([&](int i) -> T {
      if (offset + i < valid) return *detail::advanced(it, offset + i);
      return fill;
    });
  }
}

} // namespace detail

/// Whether tiles read all the memory behind `It` several items at a time, whatever its strides are.
///
///     static_assert(gait::has_wide_loads<gait::strided_iterator<const short*, 3>>);
template <class It>
inline constexpr bool has_wide_loads = detail::loads_are_always_wide<detail::remove_cvref_t<It>>();

namespace no_adl {

/// `has_wide_loads` for one iterator, whose layouts and run-time strides then count as they are.
template <class It>
GAIT_HOST_DEVICE bool loads_are_wide(It it) {
  GAIT_DETAIL_CHECK_INPUT("gait::loads_are_wide", It);
  if constexpr (detail::is_loadable<It>) {
    if (detail::size_check::of(it) != detail::sizes::valid) return false;
    detail::wide_check check{detail::source_t<It>::leaves().wide_loads};
    detail::lower<detail::use::reading>(it).visit_memory(check);
    return check.are_wide;
  } else {
    return false;
  }
}

/// The items `it[0]` to `it[N - 1]`, in accesses of up to 16 bytes wherever the composition ends
/// in contiguous memory. Any alignment is fine, and no byte outside those items' span is read.
///
///     gait::array<float, 4> tile = gait::load<4>(it + 4 * thread);
template <int N, class It>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<detail::value_t<It>, N> load(It it) {
  GAIT_DETAIL_CHECK_INPUT("gait::load", It);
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

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
