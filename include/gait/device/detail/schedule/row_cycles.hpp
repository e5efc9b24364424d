#pragma once

#include "../../../lowering/leaves.hpp"
#include "held_input.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct check_cycle {
  template <class Leaf, class Number>
  GAIT_HOST_DEVICE Leaf operator()(const Leaf& leaf, Number /*number*/) const {
    if constexpr (is_cycle<Leaf>)
      follow = follow && leaf.walk.shape.width() == width && leaf.walk.index % width == 0;
    return leaf;
  }

  std::int64_t width;
  bool& follow;
};

/// Whether each cycle of `in` has one item for each column, as weights do. A pass then reads its
/// base as it is, and does not have to find where each tile lies in it.
template <class In>
bool cycles_follow_rows(const In& in, std::int64_t width) {
  bool follow = true;
  detail::map_leaves(detail::lower<use::reading>(in), check_cycle{width, follow});
  return follow;
}

/// Replaces each cycle with its base, from `column` on.
template <bool WarpAgrees>
struct without_cycle {
  template <class Leaf, class Number>
  __device__ __forceinline__ auto operator()(const Leaf& leaf, Number /*number*/) const {
    if constexpr (!is_cycle<Leaf>) {
      return leaf;
    } else if constexpr (is_plain_array<decltype(leaf.base)>) {
      const auto* const first = leaf.base.layout.address(column);
      return array_node<item_of<Leaf>, WarpAgrees, false>{first, phase_of(first)};
    } else {
      return detail::moved(leaf.base, column);
    }
  }

  std::int64_t column;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
