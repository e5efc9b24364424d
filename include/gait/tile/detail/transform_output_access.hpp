#pragma once

#include "../../iterator/transform_output_iterator.hpp"
#include "access.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// The functor makes a tile of images, which the base stores.
template <class It, class F>
struct tile_access<transform_output_iterator<It, F>>
    : unwrapping_access<transform_output_iterator<It, F>, unwrap_adaptor> {
  GAIT_DETAIL_HOST_CLEANUP
  template <class T, int N, class Team>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static void store(const transform_output_iterator<It, F>& it,
                                                        const array<T, N>& items, Team team) {
    using image = decltype(it.image_of(items[0]));
    tile_access<It>::store(
        it.base(), detail::make_array<image, N>([&](int i) { return it.image_of(items[i]); }),
        team);
  }
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
