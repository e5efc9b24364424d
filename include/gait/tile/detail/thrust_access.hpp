#pragma once

#include "pointer_access.hpp"

// Thrust's pointers and vector iterators, recognised by their shape. If that took an optional
// header, two files of one program could disagree on what a tile load is.

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class It, class = void>
inline constexpr bool is_thrust_pointer = false;
template <class It>
inline constexpr bool
    is_thrust_pointer<It, std::void_t<typename It::raw_pointer, typename It::iterator_category,
                                      decltype(detail::declval<const It&>().get())>> = true;

// Argument-dependent look-up finds the factory that belongs to Thrust's vector iterator, and its
// result tells that template from others of the same shape, such as the reverse iterator.
template <class It>
using rewrapped_t = decltype(make_normal_iterator(detail::declval<It>()));

template <class It, class = void>
inline constexpr bool is_thrust_vector_iterator = false;
template <template <class> class Wrapper, class Pointer>
inline constexpr bool is_thrust_vector_iterator<
    Wrapper<Pointer>,
    std::enable_if_t<std::is_same_v<rewrapped_t<Wrapper<Pointer>>, Wrapper<Wrapper<Pointer>>>>> =
    is_thrust_pointer<Pointer>;

struct unwrap_thrust {
  template <class It>
  GAIT_HOST_DEVICE static auto unwrap(const It& it) {
    if constexpr (is_thrust_pointer<It>) {
      return it.get();
    } else {
      return it.base().get();
    }
  }
};

template <class It>
struct tile_access<It, std::enable_if_t<is_thrust_pointer<It> || is_thrust_vector_iterator<It>>>
    : unwrapping_access<It, unwrap_thrust> {
  // The host reaches device memory only through Thrust's own references.
  using here = std::conditional_t<GAIT_DETAIL_DEVICE_PASS, unwrapping_access<It, unwrap_thrust>,
                                  item_access<It>>;

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const It& it, bool inner) {
    return here::template fetch<N, Step>(it, inner);
  }

  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const It& it, const array<T, N>& items,
                                                        Team team) {
    here::store(it, items, team);
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
