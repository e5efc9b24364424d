#pragma once

#include "../backend/block_difference.hpp"
#include "../detail/construct.hpp"
#include "detail/thread_items.hpp"
#include "no_neighbour.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Combines each of a block's items with its neighbour, through CUB or rocPRIM. Thread `t`
/// holds the `N` items from `t * N`. `in` and `out` are C arrays or `gait::array`s, and may be the
/// same one. An item without a neighbour, or past `valid`, is copied; `op` never sees an invalid
/// one. Every thread must make the call, and pass a barrier before `storage` is used again.
///
///     using difference = gait::block_adjacent_difference<int, 256>;
///     __shared__ difference::storage_type storage;
///     difference(storage).subtract_left(tile, tile, gait::minus{});
template <class T, int DimX, int DimY = 1, int DimZ = 1>
class block_adjacent_difference {
  static_assert(DimX > 0 && DimY > 0 && DimZ > 0, "Each dimension of a block must be positive.");

  using item = detail::shareable_t<T>;
  using backend = detail::backend::block_difference<item, DimX, DimY, DimZ>;
  static constexpr int threads = DimX * DimY * DimZ;

public:
  /// The `__shared__` memory that it needs.
  using storage_type = typename backend::storage_type;

  /// Every thread gives the same `storage`.
  __device__ explicit block_adjacent_difference(storage_type& storage) : storage_(storage) {}

  /// `out[i] = op(in[i], in[i - 1])`.
  template <class In, class Out, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void subtract_left(const In& in, Out& out, Op op, Absent = {}) {
    auto copy = detail::private_copy<item>(in, out);
    backend::left(storage_, copy.items, detail::c_array(out), op);
  }

  /// The first thread's `predecessor` stands before the first item.
  template <class In, class Out, class Op>
  __device__ __forceinline__ void subtract_left(const In& in, Out& out, Op op, T predecessor) {
    auto copy = detail::private_copy<item>(in, out);
    backend::left(storage_, copy.items, detail::c_array(out), op, predecessor);
  }

  /// `out[i] = op(in[i], in[i + 1])`.
  template <class In, class Out, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void subtract_right(const In& in, Out& out, Op op, Absent = {}) {
    auto copy = detail::private_copy<item>(in, out);
    backend::right(storage_, copy.items, detail::c_array(out), op);
  }

  /// The last thread's `successor` stands after the last item.
  template <class In, class Out, class Op>
  __device__ __forceinline__ void subtract_right(const In& in, Out& out, Op op, T successor) {
    auto copy = detail::private_copy<item>(in, out);
    backend::right(storage_, copy.items, detail::c_array(out), op, successor);
  }

  /// Only the block's first `valid` items take part. It may be any number, the same in all threads.
  template <class In, class Out, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void subtract_left_partial(const In& in, Out& out, Op op,
                                                        std::int64_t valid, Absent = {}) {
    auto copy = detail::private_copy<item>(in, out);
    backend::left_partial(storage_, copy.items, detail::c_array(out), op, in_tile<In>(valid));
  }

  /// The same, where the first thread's `predecessor` stands before the first item.
  template <class In, class Out, class Op>
  __device__ __forceinline__ void subtract_left_partial(const In& in, Out& out, Op op,
                                                        std::int64_t valid, T predecessor) {
    auto copy = detail::private_copy<item>(in, out);
    backend::left_partial(storage_, copy.items, detail::c_array(out), op, in_tile<In>(valid),
                          predecessor);
  }

  /// `subtract_right` of the block's first `valid` items.
  template <class In, class Out, class Op, class Absent = no_neighbour,
            detail::require_none<Absent> = 0>
  __device__ __forceinline__ void subtract_right_partial(const In& in, Out& out, Op op,
                                                         std::int64_t valid, Absent = {}) {
    auto copy = detail::private_copy<item>(in, out);
    backend::right_partial(storage_, copy.items, detail::c_array(out), op, in_tile<In>(valid));
  }

  /// `successor` stands after the last valid item, and is taken from the thread that holds it.
  template <class In, class Out, class Op>
  __device__ __forceinline__ void subtract_right_partial(const In& in, Out& out, Op op,
                                                         std::int64_t valid, T successor) {
    // Neither vendor has this form. Without a successor they copy the last item, so mend that one.
    const auto copy = detail::private_copy<T>(in, out);
    subtract_right_partial(copy, out, op, valid);
    const int last = in_tile<In>(valid) - 1 - detail::thread_rank() * copy.size();
    GAIT_DETAIL_UNROLL
    for (int i = 0; i < copy.size(); ++i) {
      if (i == last) detail::assign(out[i], op(copy[i], successor));
    }
  }

private:
  // Both vendors read out of bounds if `valid` exceeds the block's items.
  template <class In>
  __device__ static int in_tile(std::int64_t valid) {
    return detail::valid_items(valid, threads * detail::length_of<In>);
  }

  storage_type& storage_;
};

} // namespace gait
#endif
