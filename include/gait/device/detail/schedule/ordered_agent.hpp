#pragma once

#include "../policy/ordered.hpp"

// An agent of the ordered schedule derives from `ordered_agent`, and adds:
//
//   aggregate            what a warp tile tells those after it
//   operator()(tile)     the work of one warp, on a `warp_tile`

#if GAIT_HAS_GPU

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// An agent that has room for a `Held` for each item. It hides any member that does not suit it.
template <class Policy, class Held>
struct ordered_agent {
  using policy = Policy;

  /// The least that it reads of an item, and about how many bytes it moves for one.
  static constexpr int item_bytes = bytes_of<Held>;
  static constexpr int traffic = greater(Policy::source.traffic, 1);

  /// Whether an even number of rounds would make lanes share banks.
  static constexpr bool wants_odd_rounds = false;

  /// Whether a warp tile needs the item before it, of the input `compared()`.
  static constexpr bool needs_predecessor = false;

  /// The shared memory that a warp needs for each lane.
  GAIT_HOST_DEVICE static constexpr int lane_bytes(int rounds) {
    return rounds * Policy::items * bytes_of<Held>;
  }
};

/// The policy that suits an agent which loads the items of `In` to hold them as `Held`s.
template <class In, class Held = value_t<In>>
using loading_policy = ordered_policy<items_to_load<Held>(source_t<In>::leaves()), In, Held>;

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail

#endif
