#pragma once

#include "detail/difference_in_place.hpp"
#include "detail/map.hpp"
#include "detail/overlap.hpp"
#include "detail/scratch.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

/// Both forms of adjacent difference. `with_scratch(items, run)` calls `run` with that much room.
template <class In, class Out, class Op, class WithScratch>
status_t difference(const In& in, const Out& out, std::int64_t count, const Op& op, stream_t stream,
                    WithScratch with_scratch) {
  GAIT_DETAIL_CHECK_INPUT("gait::adjacent_difference", In);
  if constexpr (is_loadable<In>) {
    GAIT_DETAIL_CHECK_OUTPUT("gait::adjacent_difference", Out, value_t<In>) // The first item.
  }
  if constexpr (is_copyable<In, Out>) {
    constexpr bool callable = is_callable<Op, const value_t<In>&, const value_t<In>&>;
    static_assert(callable, "The operator of gait::adjacent_difference must be callable with two "
                            "items of the input.");
    if constexpr (callable) {
      if (count < 0) return invalid_value;
      const difference_job<Op> job{op};
      if constexpr (can_overlap<In, Out>) {
        if (count > 0 && detail::may_overlap(in, out, count)) {
          return detail::difference_in_place(in, out, count, job, stream, with_scratch);
        }
      }
      return with_scratch(0,
                          [&](value_t<In>*) { return detail::map(in, out, count, job, stream); });
    }
  }
  return invalid_value;
}

} // namespace detail

/// `out[0] = in[0]` and `out[i] = op(in[i], in[i - 1])` for `count` items, asynchronously on
/// `stream`. `out[i]` may overwrite memory that `in[i]` comes from, but no other item's. Unless the
/// ranges are plainly apart it needs scratch memory, which is allocated in stream order. A negative
/// count is `invalid_value`.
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
