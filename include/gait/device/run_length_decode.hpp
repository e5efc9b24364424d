#pragma once

#include "detail/dispatch/chunk_starts.hpp"
#include "detail/dispatch/expand.hpp"
#include "detail/dispatch/select.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Total>
struct writes_total {
  __device__ void operator()(std::int64_t sum) const {
    detail::assign(*total, lesser(sum, greatest));
  }
  Total total;
  std::int64_t greatest;
};

template <class Values, class Lengths, class Out, class Total, class Count, class Room,
          class Scratch>
status_t decode_with(const Values& values, const Lengths& lengths, const Out& out,
                     const Total& total, const Count& runs, const Room& room,
                     const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::run_length_decode", Values, Out, Total)
  static_assert(has_integers<Lengths>,
                "The lengths of gait::run_length_decode must be a "
                "random-access iterator or a pointer whose items are integers.");
  if constexpr (is_selectable<Values, Out, Total>() && has_integers<Lengths>) {
    detail::check_device_code<reads<Values>, reads<Lengths>, writes<Out, value_t<Values>>,
                              writes<Total, std::int64_t>>();
    const std::int64_t most = detail::most_of(runs);
    const std::int64_t most_room = lesser(detail::most_of(room), max_expanded_items);
    if (!detail::can_expand(values, most, out, most_room, scratch) ||
        !detail::can_expand(lengths, most, out, most_room, scratch) ||
        !detail::can_count(total, most_room + 1))
      return invalid_value;
    return detail::with_chunk_starts(lengths, runs, scratch, [&](const std::int64_t* starts) {
      return detail::run_expand(
          segments_by_lengths<Lengths, Count>{lengths, runs, starts}, values, out, room,
          keeps_value{}, writes_total<Total>{total, greatest_total<Total>()}, scratch.stream);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Writes each of the `values` of so many `runs` to `out`, as often as its length says,
/// asynchronously on `stream`. A negative length counts as 0. Nothing is written from `out[room]`
/// on. `*total` is set to the sum of the lengths, or to the greatest number that it holds, so one
/// above `room` tells of a shortfall. `out` is apart from the inputs. A negative number of runs, or
/// a room that is negative or that `*total` could not exceed, is `invalid_value`.
///
///     gait::status_t error = gait::run_length_decode(letters, lengths, text, size, runs, room);
template <class Values, class Lengths, class Out, class Total, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t run_length_decode(Values values, Lengths lengths, Out out, Total total,
                                         Count runs, Room room, stream_t stream = {}) {
  return detail::decode_with(values, lengths, out, total, detail::count_of(runs),
                             detail::count_of(room), detail::own_scratch{stream});
}

/// `run_length_decode` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class Values, class Lengths, class Out, class Total, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t run_length_decode(void* scratch, std::size_t& scratch_bytes, Values values,
                                         Lengths lengths, Out out, Total total, Count runs,
                                         Room room, stream_t stream = {}) {
  return detail::decode_with(values, lengths, out, total, detail::count_of(runs),
                             detail::count_of(room),
                             detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
