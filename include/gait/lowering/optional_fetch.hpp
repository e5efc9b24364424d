#pragma once

#include "partial_tile.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// A fetch of `N` items of a node, which only some threads start.
template <class Node, int N>
class optional_fetch {
  using pending = decltype(detail::declval<const Node&>().template fetch<N>(true));

public:
  /// If it `starts`, that is at item `first`.
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE optional_fetch(bool starts, const Node& node,
                                                     std::int64_t first, bool inner)
      : is_started_(starts) {
    if (starts) ::new (room()) pending(detail::moved(node, first).template fetch<N>(inner));
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE optional_fetch(const optional_fetch& other)
      : is_started_(other.is_started_) {
    if (is_started_) ::new (room()) pending(other.pending_);
  }

  optional_fetch& operator=(const optional_fetch&) = delete;

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE ~optional_fetch() {
    if (is_started_) pending_.~pending();
  }

  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE explicit operator bool() const { return is_started_; }
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto operator()() { return pending_(); }

private:
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void* room() { return __builtin_addressof(pending_); }

  union {
    pending pending_;
  };
  bool is_started_;
};

/// `{read(0), ..., read(N - 1)}`, for a rare case: in a loop, so that its code is there only once.
template <class T, int N, class Read>
GAIT_HOST_DEVICE GAIT_DETAIL_INLINE array<T, N> read_in_a_loop(Read read) {
  if constexpr (N > 2 && is_bitwise<T> && std::is_default_constructible_v<T>) {
    array<T, N> items{};
    GAIT_DETAIL_NO_UNROLL
    for (int i = 0; i < N; ++i) {
      GAIT_DETAIL_UNROLL
      for (int k = 1; k < N; ++k) detail::construct_at(items.data() + k - 1, items[k]);
      detail::construct_at<T>(items.data() + N - 1, read(i));
    }
    return items;
  } else {
    return detail::make_array<T, N>(read);
  }
}

/// What is known of a node that takes stretches of `base`, at places that no leaf states.
GAIT_HOST_DEVICE constexpr profile in_stretches(profile base) {
  base.locates_tiles = base.runs_code = true;
  base.has_rows = base.may_be_sparse = base.skew_aligns = base.record.possible = false;
  base.packed_columns = base.packed_bits = 0;
  return hiding(base.traffic > 0, base);
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
