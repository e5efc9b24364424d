#pragma once

#include "../backend/block_scan.hpp"
#include "../detail/construct.hpp"
#include "../detail/fold.hpp"
#include "detail/thread_items.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Running folds over a block's items, through CUB or rocPRIM. Thread `t` holds the `N` items from
/// `t * N`. `in` and `out` are C arrays or `gait::array`s, and may be the same one. `op` is
/// associative, and need not commute. Every thread must make the call, with the same `init`, and
/// pass a barrier before `storage` is used again. Each gets back the block's total: the fold of
/// `init` and all the items, and so the `init` for those that follow.
///
///     using scan = gait::block_scan<int, 256>;
///     __shared__ scan::storage_type storage;
///     const int total = scan(storage).exclusive_scan(counts, offsets, gait::plus{}, 0);
template <class T, int DimX, int DimY = 1, int DimZ = 1>
class block_scan {
  static_assert(DimX > 0 && DimY > 0 && DimZ > 0, "Each dimension of a block must be positive.");

  using item = detail::shareable_t<T>;
  using backend = detail::backend::block_scan<item, DimX, DimY, DimZ>;

public:
  /// The `__shared__` memory that it needs.
  using storage_type = typename backend::storage_type;

  /// Every thread gives the same `storage`.
  __device__ explicit block_scan(storage_type& storage) : storage_(storage) {}

  /// `out[i]` is the fold of `init` and the items up to and including `in[i]`.
  template <class In, class Out, class Op>
  __device__ __forceinline__ T inclusive_scan(const In& in, Out& out, Op op, T init) {
    return scan<true>(in, out, op, init);
  }

  /// `out[i]` is the fold of `init` and the items before `in[i]`.
  template <class In, class Out, class Op>
  __device__ __forceinline__ T exclusive_scan(const In& in, Out& out, Op op, T init) {
    return scan<false>(in, out, op, init);
  }

private:
  template <bool Inclusive, class In, class Out, class Op>
  __device__ __forceinline__ T scan(const In& in, Out& out, const Op& op, const T& init) {
    const auto items = detail::private_copy<T>(in, out);
    detail::folder<T, Op> fold{op};
    const auto combine = [&](const T& a, const T& b) -> item { return fold(a, b); };
    item total = init;
    T running = backend::template exclusive<detail::takes_anything<Op, T>>(
        storage_, fold.of(items), combine, total, detail::thread_rank());
    const auto results = fold.template scan<Inclusive, T>(running, items);
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < results.size(); ++i) detail::assign(out[i], results[i]);
    return total;
  }

  storage_type& storage_;
};

} // namespace gait
#endif
