#pragma once

#include "partial_tile.hpp"

#include "../tile/detail/write_span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// An accessor says how the bytes at an address are reached. This one uses loads and stores.
struct plain_accessor {
  static constexpr bool may_read_late = false;

  /// Whether words of this size can be moved from here.
  GAIT_HOST_DEVICE static constexpr bool moves(int /*word_bytes*/) { return true; }

  template <int Bytes>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static word<Bytes> word_at(const unsigned char* address) {
    return detail::read_word<Bytes>(address);
  }

  template <class T>
  GAIT_HOST_DEVICE static T& item_at(T* address) {
    return *address;
  }
};

/// Items that lie where the `Layout` says.
template <class Layout, class Accessor = plain_accessor>
struct memory_node {
  using stored = typename Layout::item;
  using item = std::remove_cv_t<stored>;
  using spacing = decltype(Layout::spacing);

  GAIT_HOST_DEVICE static constexpr profile leaves() {
    profile leaf = detail::spaced_items<stored>(spacing::fixed, spacing::varies);
    leaf.skew_aligns = largest_unit(bytes_of<item>) <= static_cast<int>(alignof(item));
    leaf.may_read_late = Accessor::may_read_late;
    return leaf;
  }

  template <class Step>
  GAIT_HOST_DEVICE auto slice(std::int64_t n, Step by) const {
    return memory_node<decltype(layout.slice(n, by)), Accessor>{layout.slice(n, by), accessor};
  }

  GAIT_DETAIL_MAY_CALL_THE_HOST
  template <class Visit>
  GAIT_HOST_DEVICE void visit_memory(Visit& visit) const {
    visit(layout);
  }

  GAIT_HOST_DEVICE static bool has_items(offset_range /*asked*/) { return true; }
  GAIT_HOST_DEVICE static bool is_one_run(int /*count*/) { return true; }

  GAIT_DETAIL_HOST_CLEANUP
  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch(bool inner) const {
    if constexpr (has_words<N>) {
      return pending_span<Layout, N>(layout, accessor, inner);
    } else {
      return ready<item, N>{detail::read_items<N>(layout, accessor)};
    }
  }

  template <int N>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE auto fetch_partly(const partial_tile<N>& tile) const {
    return tile.fetch_each(*this);
  }

  template <class T, int N, class Store>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void distribute(const array<T, N>& items,
                                                      Store& store) const {
    store(*this, items);
  }

  /// Whether assigning a `T` to an item is the same as writing the bytes that it converts to.
  template <class T>
  static constexpr bool converts = std::is_convertible_v<const T&, item> && Accessor::moves(4);

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE void store(const array<T, N>& items, Team team) const {
    if constexpr (has_words<N> && converts<T> && !spacing::varies &&
                  magnitude(spacing::fixed) == bytes_of<item>) {
      using Span = span<item, N, spacing::fixed>;
      const auto ascending = detail::make_array<item, N>(
          [&](int slot) -> const T& { return items[Span::slot_of(slot)]; });
      if constexpr (spacing::fixed < 0) {
        detail::write_span(layout.address(N - 1), ascending, team.reversed());
      } else {
        detail::write_span(layout.first(), ascending, team);
      }
    } else {
      GAIT_DETAIL_UNROLL
      for (int i = 0; i < N; ++i) detail::assign(accessor.item_at(layout.address(i)), items[i]);
    }
  }

  template <int N>
  static constexpr bool has_words =
      !std::is_volatile_v<stored> && span<item, N, spacing::fixed>::is_wide &&
      Accessor::moves(span<item, N, spacing::fixed>::word_bytes);

  Layout layout;
  Accessor accessor;
};

template <class T>
using array_leaf = memory_node<linear_layout<T, step<bytes_of<T>>>>;

/// The consecutive items from `first`.
template <class T, class Accessor = plain_accessor>
GAIT_HOST_DEVICE memory_node<linear_layout<T, step<bytes_of<T>>>, Accessor>
consecutive(T* first, Accessor accessor = {}) {
  return {{first, {}}, accessor};
}

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
