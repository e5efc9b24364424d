#pragma once

#include "../../../collective/look_back.hpp"
#include "../../../detail/fold.hpp"
#include "../schedule/warp_tile.hpp"

// A rule says which items are kept. It has:
//
//   needs_predecessor   as for an agent
//   flagger<N>(in, tile)  a function from each round's items to a flag for each that is kept
//   item_of(read)       what is written for one

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The same items. If a narrow integer has several uses, nvcc works it out in 16 bits and widens it
/// for each of them. This gives it one use.
template <class Item, int N>
__device__ __forceinline__ decltype(auto) widened_once(const array<Item, N>& items) {
  if constexpr (is_narrow_integer<Item>) {
    return detail::make_array<Item, N>(
        [&](int i) { return static_cast<Item>(detail::opaque_bits(items[i])); });
  } else {
    return items;
  }
}

/// Step by step, many flags take one addition each, which runs beside the integer unit.
template <int N, class Keeps>
__device__ __forceinline__ unsigned flags_of(Keeps keeps) {
  unsigned flags = 0;
  GAIT_DETAIL_UNROLL
  for (int i = 0; i < N; ++i) {
    if (keeps(i)) flags = N > few_flags ? opaque(flags + (1U << i)) : flags | 1U << i;
  }
  return flags;
}

struct keeps_whole_items {
  template <class Item>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static Item item_of(const Item& read) {
    return read;
  }
};

struct keeps_first_column {
  template <class Item, class Other>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static Item item_of(const tuple<Item, Other>& read) {
    return gait::get<0>(read);
  }
};

template <class Predicate, class Keeps = keeps_whole_items>
struct where : Keeps {
  static constexpr bool needs_predecessor = false;

  template <int N, class In, class Tile>
  __device__ __forceinline__ auto flagger(const In& /*in*/, const Tile& /*tile*/) {
    return [this](const auto& read) {
      return detail::flags_of<N>([&](int i) { return static_cast<bool>(predicate(read[i])); });
    };
  }

  Predicate predicate;
};

struct has_flag {
  template <class Pair>
  __device__ __forceinline__ bool operator()(const Pair& read) const {
    return static_cast<bool>(gait::get<1>(read));
  }
};

/// For a zip of the items and their flags.
using where_flagged = where<has_flag, keeps_first_column>;

/// The first item of each run. Only what it `Keeps` of the items is compared.
template <class Equal, class Keeps = keeps_whole_items>
struct run_heads : Keeps {
  static constexpr bool needs_predecessor = true;

  template <int N, class In, class Tile>
  __device__ __forceinline__ auto flagger(const In& in, const Tile& tile) {
    using item = value_t<In>;
    using key = decltype(Keeps::item_of(detail::declval<const item&>()));
    cells_for<key> last{}; // The last lane keeps it for the first, from one round to the next.
    if (tile.saved != nullptr) {
      const auto saved = *static_cast<const cells_for<item>*>(tile.saved);
      last = detail::to_cells(Keeps::item_of(detail::from_cells<item>(saved)));
    } else if (tile.left > 0) {
      const item before = *detail::advanced(in, greater<std::int64_t>(tile.first - 1, 0));
      last = detail::to_cells(Keeps::item_of(before));
    }
    const int lane = lane_in_warp();
    return [this, last, lane, starts = tile.first == 0 && lane == 0](const auto& read) mutable {
      const auto own = detail::to_cells(Keeps::item_of(read[N - 1]));
      if (lane < warp_lanes - 1) last = own;
      const auto before = detail::from_cells<key>(detail::rotated(last));
      unsigned flags = detail::flags_of<N>([&](int i) {
        return i == 0 ? this->differ(before, Keeps::item_of(read[0]))
                      : this->differ(Keeps::item_of(read[i - 1]), Keeps::item_of(read[i]));
      });
      if (starts) flags |= 1;
      starts = false;
      last = own;
      return flags;
    };
  }

  template <class Item>
  __device__ __forceinline__ bool differ(const Item& a, const Item& b) {
    if constexpr (std::is_same_v<Equal, equal_to> && is_narrow_integer<Item>) {
      return detail::opaque_bits(a) != detail::opaque_bits(b); // In 32 bits, as they are held.
    } else {
      return !static_cast<bool>(equal(a, b));
    }
  }

  Equal equal;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
