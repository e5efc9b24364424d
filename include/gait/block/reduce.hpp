#pragma once

#include "../backend/block_reduce.hpp"
#include "../collective/warp.hpp"
#include "../detail/call.hpp"
#include "../detail/construct.hpp"
#include "../detail/fold.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

/// The item of a tile, or an `In` that is no tile.
template <class In>
struct tile_item {
  using type = std::remove_cv_t<std::remove_extent_t<In>>;
};
template <class T, int N>
struct tile_item<array<T, N>> : tile_item<T[N]> {};

/// The fold of what one thread brings: an item, or a tile of them.
template <class T, class Op, class In>
__device__ __forceinline__ T fold_own(const In& in, folder<T, Op>& fold) {
  static_assert(
      is_callable<Op, const T&, const T&>,
      "The operator of gait::block_reduce and gait::warp_reduce must be callable with two items.");
  if constexpr (length_of<In> > 0 && !std::is_same_v<In, T>) {
    return fold.of(detail::private_copy<T>(in));
  } else {
    return in;
  }
}

} // namespace detail

/// The fold of a block's items, through CUB or rocPRIM. Each thread brings an item, or a tile of
/// them as a C array or a `gait::array`, and each gets the result. `op` is associative, and need
/// not commute. Every thread must make the call, and pass a barrier before `storage` is used again.
///
///     using reduce = gait::block_reduce<float, 256>;
///     __shared__ reduce::storage_type storage;
///     const float total = reduce(storage).reduce(tile, gait::plus{});
template <class T, int DimX, int DimY = 1, int DimZ = 1>
class block_reduce {
  static_assert(DimX > 0 && DimY > 0 && DimZ > 0, "Each dimension of a block must be positive.");

  using item = detail::shareable_t<T>;
  using backend = detail::backend::block_allreduce<item, DimX, DimY, DimZ>;

public:
  /// The `__shared__` memory that it needs.
  using storage_type = typename backend::storage_type;

  /// Every thread gives the same `storage`.
  __device__ explicit block_reduce(storage_type& storage) : storage_(storage) {}

  /// The fold of the items, in the order of their threads.
  template <class In, class Op>
  __device__ __forceinline__ T reduce(const In& in, Op op) {
    detail::folder<T, Op> fold{op};
    const auto combine = [&](const T& a, const T& b) -> item { return fold(a, b); };
    return backend::template of<detail::takes_anything<Op, T>>(storage_, detail::fold_own(in, fold),
                                                               combine, detail::thread_rank());
  }

  /// The fold of `init`, which is the same in every thread, and then the items.
  template <class In, class Op>
  __device__ __forceinline__ T reduce(const In& in, Op op, T init) {
    return detail::folder<T, Op>{op}(init, reduce(in, op));
  }

private:
  storage_type& storage_;
};

namespace no_adl {

/// The fold of the items of a group of `Lanes` threads, which starts at a multiple of `Lanes` in
/// the block. Each brings an item or a tile, and each gets the result, in the type of an item. `op`
/// is as for `block_reduce`. All of the group must make the call; other groups need not.
///
///     const float greatest = gait::warp_reduce<8>(tile, gait::maximum{});
template <int Lanes, class In, class Op>
__device__ __forceinline__ typename detail::tile_item<In>::type warp_reduce(const In& in, Op op) {
  constexpr bool is_group =
      Lanes > 0 && Lanes <= detail::min_warp_lanes && (Lanes & (Lanes - 1)) == 0;
  static_assert(is_group, "The lanes of gait::warp_reduce must be a power of two, from 1 to 32.");
  using T = typename detail::tile_item<In>::type;
  using item = detail::shareable_t<T>;
  detail::folder<T, Op> fold{op};
  const item own = detail::fold_own(in, fold);
  if constexpr (is_group && Lanes > 1) {
    const auto combine = [&](const T& a, const T& b) -> item { return fold(a, b); };
    const T total =
        detail::backend::group_reduce<Lanes, detail::takes_anything<Op, T>>(own, combine);
    return detail::from_first_in_group(total, Lanes);
  } else {
    return own;
  }
}

} // namespace no_adl
} // namespace gait
#endif
