#pragma once

#include "access.hpp"
#include "read_span.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class T>
struct tile_access<T*> : item_access<T*> {
  using item = std::remove_cv_t<T>;

  static constexpr bool wide_loads = std::is_trivially_copyable_v<item> && !std::is_volatile_v<T>;
  static constexpr bool wide_stores = wide_loads;

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(T* first, bool inner) {
    using memory = span<item, N, Step>;
    if constexpr (wide_loads && memory::is_wide) {
      return pending_span<item, N, Step>(first, inner, [](const unsigned char* address) {
        return detail::read_word<memory::word_bytes>(address);
      });
    } else {
      return item_access<T*>::template fetch<N, Step>(first, inner);
    }
  }

  template <class U, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(T* first, const array<U, N>& items,
                                                        Team team) {
    using memory = span<item, N, 1>;
    if constexpr (wide_stores && memory::is_wide && !std::is_const_v<T> &&
                  std::is_convertible_v<const U&, item> && std::is_assignable_v<T&, const U&>) {
      detail::write_span(
          first, detail::make_array<item, N>([&](int i) -> const U& { return items[i]; }), team);
    } else {
      item_access<T*>::store(first, items, team);
    }
  }

  template <int N>
  GAIT_HOST_DEVICE static int skew(T* first, std::int64_t index) {
    constexpr int word_bytes = span<item, N, 1>::word_bytes;
    if constexpr (word_bytes % bytes_of<T> == 0) {
      const auto address =
          reinterpret_cast<std::uintptr_t>(first) + static_cast<std::uintptr_t>(index) * sizeof(T);
      return static_cast<int>(address % word_bytes / sizeof(T));
    } else {
      return 0;
    }
  }

  static const volatile void* origin(T* first) { return first; }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
