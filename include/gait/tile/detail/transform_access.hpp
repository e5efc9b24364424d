#pragma once

#include "../../iterator/zip_transform_iterator.hpp"
#include "access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class It, class F, class Value>
struct tile_access<transform_iterator<It, F, Value>>
    : item_access<transform_iterator<It, F, Value>> {
  using iterator = transform_iterator<It, F, Value>;
  using next = tile_access<It>;

  // The functor gets a copy of the item. That will not do for one that returns a reference, which
  // depends on where the item lies, nor pay for a large item of which it may want one field.
  GAIT_HOST_DEVICE static constexpr bool works_on_copies() {
    if constexpr (next::wide_loads && next::item_bytes <= max_word_bytes &&
                  std::is_trivially_copyable_v<value_t<It>> &&
                  !is_zip_reference<remove_cvref_t<reference_t<iterator>>> &&
                  (std::is_member_object_pointer_v<F> ||
                   !std::is_reference_v<reference_t<iterator>>)) {
      return is_callable<F, const value_t<It>&>;
    } else {
      return false;
    }
  }

  static constexpr bool wide_loads = works_on_copies();
  static constexpr int item_bytes = next::item_bytes;
  static constexpr bool may_be_sparse = next::may_be_sparse;

  static bool is_sparse(const iterator& it) { return next::is_sparse(it.base()); }

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const iterator& it, bool inner) {
    if constexpr (wide_loads) {
      return [it, pending = next::template fetch<N, Step>(it.base(), inner)]() mutable {
        const auto items = pending();
        return detail::make_array<value_t<iterator>, N>(
            [&](int i) { return it.template call<value_t<iterator>>(items[i]); });
      };
    } else {
      return item_access<iterator>::template fetch<N, Step>(it, inner);
    }
  }

  static const volatile void* origin(const iterator& it) { return next::origin(it.base()); }
};

template <class Value, class F, class... Its>
struct tile_access<zip_transform_iterator<Value, F, Its...>>
    : unwrapping_access<zip_transform_iterator<Value, F, Its...>, unwrap_adaptor> {};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
