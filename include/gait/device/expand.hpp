#pragma once

#include "detail/dispatch/expand.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether `F` takes a value and a rank, and `Out` what it makes of them.
template <class Value, class F, class Out>
constexpr bool can_write_expansion() {
  constexpr bool callable = is_callable<F, const Value&, std::int64_t>;
  static_assert(callable, "The functor of gait::transform_expand must be callable with a value and "
                          "a std::int64_t, which is an item's rank in its segment.");
  if constexpr (callable && !is_device_lambda<F>) {
    using result = remove_cvref_t<call_result_t<F, const Value&, std::int64_t>>;
    GAIT_DETAIL_CHECK_OUTPUT("gait's expansion", Out, result)
    return is_storable<Out, result>;
  } else {
    return callable;
  }
}

template <class Values, class Out, class Count, class Offsets, class Room, class F, class Scratch>
status_t expand_with(const Values& values, const Out& out, const Count& segments,
                     const Offsets& offsets, const Room& room, const F& f, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_INPUT("gait's expansion", Values);
  GAIT_DETAIL_CHECK_OFFSETS("gait's expansion", Offsets);
  if constexpr (is_loadable<Values> && has_integers<Offsets>) {
    using value = value_t<Values>;
    GAIT_DETAIL_CHECK_HELD("gait's expansion", value);
    if constexpr (can_write_expansion<value, F, Out>() && fits_shared_memory<value>) {
      detail::check_device_code<reads<Values>, reads<Offsets>, expands<value, F, Out>>();
      const std::int64_t most = detail::most_of(segments);
      const std::int64_t most_room = detail::most_of(room);
      if (!detail::can_read_offsets(offsets, most) ||
          !detail::can_expand(values, most, out, most_room, scratch) ||
          !detail::can_expand(offsets, most > 0 ? most + 1 : 0, out, most_room, scratch))
        return invalid_value;
      return detail::lend_nothing(scratch, [&] {
        if (most == 0 || most_room == 0) return success;
        return detail::run_expand(segments_by_offsets<Offsets, Count>{offsets, segments}, values,
                                  out, room, f, ignores_total{}, scratch.stream);
      });
    }
  }
  return invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[i] = values[s]` for each `i` from `offsets[s]` to before `offsets[s + 1]`, and each of so
/// many `segments`, asynchronously on `stream`. Nothing is written before `out[0]`, or from
/// `out[room]` on, even if the offsets decrease. `out` is apart from the inputs. A negative number
/// of segments, or a negative room, is `invalid_value`.
///
///     auto error = gait::expand(gait::make_counting_iterator(0), row_of, rows, offsets, entries);
template <class Values, class Out, class Offsets, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t expand(Values values, Out out, Count segments, Offsets offsets, Room room,
                              stream_t stream = {}) {
  return detail::expand_with(values, out, detail::count_of(segments), offsets,
                             detail::count_of(room), detail::keeps_value{},
                             detail::own_scratch{stream});
}

/// `expand` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class Values, class Out, class Offsets, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t expand(void* scratch, std::size_t& scratch_bytes, Values values, Out out,
                              Count segments, Offsets offsets, Room room, stream_t stream = {}) {
  return detail::expand_with(values, out, detail::count_of(segments), offsets,
                             detail::count_of(room), detail::keeps_value{},
                             detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `expand`, with `out[i] = f(values[s], i - offsets[s])`. `f` is called once for each item that is
/// written, and its second argument is a `std::int64_t`.
///
///     auto error = gait::transform_expand(firsts, indices, rows, offsets, room, gait::plus{});
template <class Values, class Out, class Offsets, class F, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t transform_expand(Values values, Out out, Count segments, Offsets offsets,
                                        Room room, F f, stream_t stream = {}) {
  return detail::expand_with(values, out, detail::count_of(segments), offsets,
                             detail::count_of(room), f, detail::own_scratch{stream});
}

/// `transform_expand` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class Values, class Out, class Offsets, class F, class Count, class Room,
          detail::require_count<Count> = 0, detail::require_count<Room> = 0>
[[nodiscard]] status_t transform_expand(void* scratch, std::size_t& scratch_bytes, Values values,
                                        Out out, Count segments, Offsets offsets, Room room, F f,
                                        stream_t stream = {}) {
  return detail::expand_with(values, out, detail::count_of(segments), offsets,
                             detail::count_of(room), f,
                             detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
