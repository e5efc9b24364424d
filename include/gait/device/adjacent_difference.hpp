#pragma once

#include "detail/difference_in_place.hpp"
#include "detail/map.hpp"
#include "detail/scratch.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

template <class Op>
struct difference_job {
  // Reading the item before the tile again hits the cache, and spares a shuffle or a barrier.
  template <int N, class In>
  __device__ __forceinline__ auto fetch(const In& in, std::int64_t i) {
    return [this, tile = tile_access<In>::template fetch<N, 1>(detail::advanced(in, i), true),
            before = tile_access<In>::template fetch<1, 1>(detail::advanced(in, i - 1),
                                                           false)]() mutable {
      const auto items = tile();
      const auto previous = before();
      using result = remove_cvref_t<decltype(op(items[0], items[0]))>;
      return detail::make_array<result, N>(
          [&](int k) { return k == 0 ? op(items[0], previous[0]) : op(items[k], items[k - 1]); });
    };
  }

  template <class In, class Out>
  __device__ __forceinline__ void item(const In& in, const Out& out, std::int64_t i) {
    const value_t<In> current = *detail::advanced(in, i);
    if (i == 0) return detail::assign(*detail::advanced(out, i), current);
    const value_t<In> previous = *detail::advanced(in, i - 1);
    detail::assign(*detail::advanced(out, i), op(current, previous));
  }

  Op op;
};

template <class In, class Out>
inline constexpr bool may_be_same_items =
    tile_access<In>::item_bytes == tile_access<Out>::item_bytes;

template <class In, class Out>
bool are_same_items(const In& in, const Out& out) {
  if (const auto* origin = tile_access<In>::origin(in)) {
    return origin == tile_access<Out>::origin(out);
  }
  if constexpr (std::is_convertible_v<const Out&, In>) {
    return detail::same_place<In>(in, out);
  } else {
    return false;
  }
}

/// Both forms of adjacent difference. `with_scratch(items, run)` calls `run` with that much room.
template <class In, class Out, class Op, class WithScratch>
status_t difference(const In& in, const Out& out, std::int64_t count, const Op& op, stream_t stream,
                    WithScratch with_scratch) {
  static_assert(
      is_copyable<In, Out>,
      "gait::adjacent_difference needs random-access iterators or pointers, and an output "
      "to which the input's first item can be assigned.");
  if constexpr (is_copyable<In, Out>) {
    constexpr bool callable = is_callable<Op, const value_t<In>&, const value_t<In>&>;
    static_assert(callable, "The operator of gait::adjacent_difference must be callable with two "
                            "items of the input.");
    if constexpr (callable) {
      if (count < 0) return invalid_value;
      if constexpr (may_be_same_items<In, Out>) {
        if (count > 0 && detail::are_same_items(in, out)) {
          return with_scratch(
              in_place_plan<In, Out>::scratch_items(count), [&](value_t<In>* saved) {
                return detail::difference_in_place(in, out, count, op, saved, stream);
              });
        }
      }
      return with_scratch(0, [&](value_t<In>*) {
        return detail::map(in, out, count, difference_job<Op>{op}, stream);
      });
    }
  }
  return invalid_value;
}

} // namespace detail

/// `out[0] = in[0]` and `out[i] = op(in[i], in[i - 1])` for `count` items, asynchronously on
/// `stream`. The ranges are either the same items or apart; only the first case needs scratch
/// memory, which is allocated in stream order. A negative count is `invalid_value`.
///
///     gait::status_t error = gait::adjacent_difference(samples, deltas, count, gait::minus{});
template <class In, class Out, class Op>
[[nodiscard]] status_t adjacent_difference(In in, Out out, std::int64_t count, Op op,
                                           stream_t stream = {}) {
  return detail::difference(in, out, count, op, stream, [&](std::int64_t items, auto run) {
    return detail::with_own_scratch<detail::value_t<In>>(items, stream, run);
  });
}

/// The same with the caller's scratch memory. If `scratch` is null it only sets `scratch_bytes`.
template <class In, class Out, class Op>
[[nodiscard]] status_t adjacent_difference(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, std::int64_t count, Op op,
                                           stream_t stream = {}) {
  return detail::difference(in, out, count, op, stream, [&](std::int64_t items, auto run) {
    return detail::with_given_scratch<detail::value_t<In>>(scratch, scratch_bytes, items, run);
  });
}

/// `adjacent_difference` from `data` to itself.
template <class It, class Op>
[[nodiscard]] status_t adjacent_difference_in_place(It data, std::int64_t count, Op op,
                                                    stream_t stream = {}) {
  return gait::adjacent_difference(data, data, count, op, stream);
}

template <class It, class Op>
[[nodiscard]] status_t adjacent_difference_in_place(void* scratch, std::size_t& scratch_bytes,
                                                    It data, std::int64_t count, Op op,
                                                    stream_t stream = {}) {
  return gait::adjacent_difference(scratch, scratch_bytes, data, data, count, op, stream);
}

} // namespace gait
#endif
