#pragma once

#include "detail/agent/difference.hpp"
#include "detail/dispatch/copy.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Out, class Count, class Op, class Predecessor, class Scratch>
status_t difference(const In& in, const Out& out, const Count& count, const Op& op,
                    const Predecessor& predecessor, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_INPUT("gait::adjacent_difference", In);
  if constexpr (is_loadable<In>) {
    GAIT_DETAIL_CHECK_OUTPUT("gait::adjacent_difference", Out, value_t<In>) // The first item.
  }
  if constexpr (is_copyable<In, Out>) {
    constexpr bool callable = is_callable<Op, const value_t<In>&, const value_t<In>&>;
    static_assert(callable, "The operator of gait::adjacent_difference must be callable with two "
                            "items of the input.");
    if constexpr (callable) {
      using T = value_t<In>;
      detail::check_device_code<reads<In>, writes<Out, T>, subtracts<T, Op, Out>>();
      const std::int64_t most = detail::most_of(count);
      if (!detail::can_run(in, most, out, most, scratch)) return invalid_value;
      const difference_agent<T, Op, Predecessor> agent{op, predecessor};
      const auto run = [&](const Scratch& its, auto from, auto to) {
        if constexpr (can_overlap<decltype(from), decltype(to)>) {
          if (most > 0 && detail::may_overlap(from, most, to, most))
            return detail::map_in_place(from, to, count, agent, its);
        }
        return detail::lend_nothing(
            its, [&] { return detail::map(from, to, count, agent, its.stream); });
      };
      return detail::run_in_order_or_in_place<T>(scratch, run, in, out, count);
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[0] = in[0]` and `out[i] = op(in[i], in[i - 1])` for `count` items, asynchronously on
/// `stream`. `out[i]` may overwrite memory that `in[i]` comes from, but no other item's. Unless the
/// ranges are plainly apart and `in` is no tensor, it may need scratch memory, which is allocated
/// in stream order. A negative count is `invalid_value`.
///
///     gait::status_t error = gait::adjacent_difference(samples, deltas, count, gait::minus{});
template <class In, class Out, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t adjacent_difference(In in, Out out, Count count, Op op,
                                           stream_t stream = {}) {
  return detail::difference(in, out, detail::count_of(count), op, no_neighbour{},
                            detail::own_scratch{stream});
}

/// `adjacent_difference` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t adjacent_difference(void* scratch, std::size_t& scratch_bytes, In in,
                                           Out out, Count count, Op op, stream_t stream = {}) {
  return detail::difference(in, out, detail::count_of(count), op, no_neighbour{},
                            detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `adjacent_difference` for a later part of a column: `out[0] = op(in[0], predecessor)`. It has a
/// name of its own, since a fifth argument of `0` to the other is a stream.
template <class In, class Out, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t adjacent_difference_after(In in, Out out, Count count, Op op,
                                                 const detail::value_t<In>& predecessor,
                                                 stream_t stream = {}) {
  return detail::difference(in, out, detail::count_of(count), op, predecessor,
                            detail::own_scratch{stream});
}

/// `adjacent_difference_after` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class In, class Out, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t
adjacent_difference_after(void* scratch, std::size_t& scratch_bytes, In in, Out out, Count count,
                          Op op, const detail::value_t<In>& predecessor, stream_t stream = {}) {
  return detail::difference(in, out, detail::count_of(count), op, predecessor,
                            detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `adjacent_difference` from `data` to itself.
template <class It, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t adjacent_difference_in_place(It data, Count count, Op op,
                                                    stream_t stream = {}) {
  return gait::adjacent_difference(data, data, count, op, stream);
}

/// `adjacent_difference_in_place` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class It, class Op, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t adjacent_difference_in_place(void* scratch, std::size_t& scratch_bytes,
                                                    It data, Count count, Op op,
                                                    stream_t stream = {}) {
  return gait::adjacent_difference(scratch, scratch_bytes, data, data, count, op, stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
