#pragma once

// Each algorithm on ranges, in place of iterators and a count. An output that could be too short is
// `invalid_value`, with nothing written.

#include "../range.hpp"
#include "adjacent_difference.hpp"
#include "copy.hpp"
#include "expand.hpp"
#include "reduce.hpp"
#include "reduce_axes.hpp"
#include "reduce_by_key.hpp"
#include "reduce_segments.hpp"
#include "run_length_decode.hpp"
#include "run_length_encode.hpp"
#include "scan.hpp"
#include "scan_axis.hpp"
#include "scan_by_key.hpp"
#include "scan_segments.hpp"
#include "select.hpp"
#include "transform_rows.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// An offset, as the nearest that lies in a range.
struct within_size {
  template <class Offset>
  GAIT_HOST_DEVICE Offset operator()(Offset offset) const {
    if (offset <= 0) return 0;
    return static_cast<std::uint64_t>(offset) <= size ? offset : static_cast<Offset>(size);
  }
  std::uint64_t size;
};

template <class In, class Offsets>
auto within(range<In> in, range<Offsets> offsets) {
  return (offsets | views::transform(within_size{static_cast<std::uint64_t>(in.size())})).begin();
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `copy` on ranges.
template <class In, class Out>
[[nodiscard]] status_t copy(range<In> in, range<Out> out, stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::copy(in.begin(), out.begin(), in.size(), stream);
}

/// `adjacent_difference` on ranges.
template <class In, class Out, class Op>
[[nodiscard]] status_t adjacent_difference(range<In> in, range<Out> out, Op op,
                                           stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::adjacent_difference(in.begin(), out.begin(), in.size(), op, stream);
}

/// `adjacent_difference_after` on ranges.
template <class In, class Out, class Op>
[[nodiscard]] status_t adjacent_difference_after(range<In> in, range<Out> out, Op op,
                                                 const detail::value_t<In>& predecessor,
                                                 stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::adjacent_difference_after(in.begin(), out.begin(), in.size(), op, predecessor,
                                         stream);
}

/// `adjacent_difference_in_place` on ranges.
template <class It, class Op>
[[nodiscard]] status_t adjacent_difference_in_place(range<It> data, Op op, stream_t stream = {}) {
  return gait::adjacent_difference_in_place(data.begin(), data.size(), op, stream);
}

/// `reduce` on ranges.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce(range<In> in, Out out, Op op, T init, stream_t stream = {}) {
  return gait::reduce(in.begin(), out, in.size(), op, init, stream);
}

/// `inclusive_scan` on ranges.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t inclusive_scan(range<In> in, range<Out> out, Op op, T init,
                                      stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::inclusive_scan(in.begin(), out.begin(), in.size(), op, init, stream);
}

/// `exclusive_scan` on ranges.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t exclusive_scan(range<In> in, range<Out> out, Op op, T init,
                                      stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::exclusive_scan(in.begin(), out.begin(), in.size(), op, init, stream);
}

/// `inclusive_scan_by_key` on ranges.
template <class Keys, class In, class Out, class Equal, class Op, class T>
[[nodiscard]] status_t inclusive_scan_by_key(range<Keys> keys, range<In> in, range<Out> out,
                                             Equal equal, Op op, T init, stream_t stream = {}) {
  if (detail::shortest(keys, out) < in.size()) return invalid_value;
  return gait::inclusive_scan_by_key(keys.begin(), in.begin(), out.begin(), in.size(), equal, op,
                                     init, stream);
}

/// `exclusive_scan_by_key` on ranges.
template <class Keys, class In, class Out, class Equal, class Op, class T>
[[nodiscard]] status_t exclusive_scan_by_key(range<Keys> keys, range<In> in, range<Out> out,
                                             Equal equal, Op op, T init, stream_t stream = {}) {
  if (detail::shortest(keys, out) < in.size()) return invalid_value;
  return gait::exclusive_scan_by_key(keys.begin(), in.begin(), out.begin(), in.size(), equal, op,
                                     init, stream);
}

/// `select_if` on ranges. The output must have room for all the items.
template <class In, class Out, class Total, class Predicate>
[[nodiscard]] status_t select_if(range<In> in, range<Out> out, Total selected, Predicate predicate,
                                 stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::select_if(in.begin(), out.begin(), selected, in.size(), predicate, stream);
}

/// `select_flagged` on ranges. The output must have room for all the items.
template <class In, class Flags, class Out, class Total>
[[nodiscard]] status_t select_flagged(range<In> in, range<Flags> flags, range<Out> out,
                                      Total selected, stream_t stream = {}) {
  if (detail::shortest(flags, out) < in.size()) return invalid_value;
  return gait::select_flagged(in.begin(), flags.begin(), out.begin(), selected, in.size(), stream);
}

/// `unique` on ranges. The output must have room for all the items.
template <class In, class Out, class Total, class Equal>
[[nodiscard]] status_t unique(range<In> in, range<Out> out, Total selected, Equal equal,
                              stream_t stream = {}) {
  if (out.size() < in.size()) return invalid_value;
  return gait::unique(in.begin(), out.begin(), selected, in.size(), equal, stream);
}

/// `run_length_encode` on ranges. Both outputs must have room for all the items.
template <class In, class Values, class Lengths, class Total, class Equal>
[[nodiscard]] status_t run_length_encode(range<In> in, range<Values> values, range<Lengths> lengths,
                                         Total runs, Equal equal, stream_t stream = {}) {
  if (detail::shortest(values, lengths) < in.size()) return invalid_value;
  return gait::run_length_encode(in.begin(), values.begin(), lengths.begin(), runs, in.size(),
                                 equal, stream);
}

/// `reduce_by_key` on ranges. Both outputs must have room for all the items.
template <class Keys, class In, class RunKeys, class Out, class Total, class Equal, class Op,
          class T>
[[nodiscard]] status_t reduce_by_key(range<Keys> keys, range<In> in, range<RunKeys> run_keys,
                                     range<Out> out, Total runs, Equal equal, Op op, T init,
                                     stream_t stream = {}) {
  if (detail::shortest(keys, run_keys, out) < in.size()) return invalid_value;
  return gait::reduce_by_key(keys.begin(), in.begin(), run_keys.begin(), out.begin(), runs,
                             in.size(), equal, op, init, stream);
}

/// `reduce_axes` on ranges. `in` must have just the items of the extents.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t
reduce_axes(range<In> in, range<Out> out, const detail::integer_list& extents,
            const detail::integer_list& axes, Op op, T init, stream_t stream = {}) {
  const auto job = detail::axes_of(extents, axes);
  if (!job || in.size() != job->items() || out.size() < job->lines) return invalid_value;
  return gait::reduce_axes(in.begin(), out.begin(), extents, axes, op, init, stream);
}

/// `inclusive_scan_axis` on ranges. `in` must have just the items of the extents.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t inclusive_scan_axis(range<In> in, range<Out> out,
                                           const detail::integer_list& extents, std::int64_t axis,
                                           Op op, T init, stream_t stream = {}) {
  const auto job = detail::axes_of(extents, {axis});
  if (!job || in.size() != job->items() || out.size() < in.size()) return invalid_value;
  return gait::inclusive_scan_axis(in.begin(), out.begin(), extents, axis, op, init, stream);
}

/// `exclusive_scan_axis` on ranges. `in` must have just the items of the extents.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t exclusive_scan_axis(range<In> in, range<Out> out,
                                           const detail::integer_list& extents, std::int64_t axis,
                                           Op op, T init, stream_t stream = {}) {
  const auto job = detail::axes_of(extents, {axis});
  if (!job || in.size() != job->items() || out.size() < in.size()) return invalid_value;
  return gait::exclusive_scan_axis(in.begin(), out.begin(), extents, axis, op, init, stream);
}

/// `inclusive_scan_rows` on ranges. `in` must be whole rows, of a positive width.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t inclusive_scan_rows(range<In> in, range<Out> out, std::int64_t width, Op op,
                                           T init, stream_t stream = {}) {
  if (width < 1 || in.size() % width != 0 || out.size() < in.size()) return invalid_value;
  return gait::inclusive_scan_rows(in.begin(), out.begin(), in.size() / width, width, op, init,
                                   stream);
}

/// `exclusive_scan_rows` on ranges. `in` must be whole rows, of a positive width.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t exclusive_scan_rows(range<In> in, range<Out> out, std::int64_t width, Op op,
                                           T init, stream_t stream = {}) {
  if (width < 1 || in.size() % width != 0 || out.size() < in.size()) return invalid_value;
  return gait::exclusive_scan_rows(in.begin(), out.begin(), in.size() / width, width, op, init,
                                   stream);
}

/// `reduce_rows` on ranges. `in` must be whole rows, of a positive width.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce_rows(range<In> in, range<Out> out, std::int64_t width, Op op, T init,
                                   stream_t stream = {}) {
  if (width < 1 || in.size() % width != 0 || out.size() < in.size() / width) return invalid_value;
  return gait::reduce_rows(in.begin(), out.begin(), in.size() / width, width, op, init, stream);
}

/// `transform_rows` on ranges. `in` must be whole rows, of a positive width.
template <class In, class Out, class F>
[[nodiscard]] status_t transform_rows(range<In> in, range<Out> out, std::int64_t width, F f,
                                      stream_t stream = {}) {
  if (width < 1 || in.size() % width != 0 || out.size() < in.size()) return invalid_value;
  return gait::transform_rows(in.begin(), out.begin(), in.size() / width, width, f, stream);
}

/// `transform_rows` on ranges. `in` must be whole rows, of a positive width.
template <std::int64_t Width, class In, class Out, class F>
[[nodiscard]] status_t transform_rows(range<In> in, range<Out> out, F f, stream_t stream = {}) {
  static_assert(Width > 0, "The rows of a range must have a positive width.");
  if (in.size() % Width != 0 || out.size() < in.size()) return invalid_value;
  return gait::transform_rows<Width>(in.begin(), out.begin(), in.size() / Width, f, stream);
}

/// `reduce_segments` on ranges. There is one segment fewer than `offsets`, and each has only those
/// of its items that are in `in`.
template <class In, class Out, class Offsets, class Op, class T>
[[nodiscard]] status_t reduce_segments(range<In> in, range<Out> out, range<Offsets> offsets, Op op,
                                       T init, stream_t stream = {}) {
  if (in.size() < 0 || offsets.empty() || out.size() < offsets.size() - 1) return invalid_value;
  return gait::reduce_segments(in.begin(), out.begin(), offsets.size() - 1,
                               detail::within(in, offsets), op, init, stream);
}

/// `inclusive_scan_segments` on ranges. There is one segment fewer than `offsets`, and each has
/// only those of its items that are in `in`.
template <class In, class Out, class Offsets, class Op, class T>
[[nodiscard]] status_t inclusive_scan_segments(range<In> in, range<Out> out, range<Offsets> offsets,
                                               Op op, T init, stream_t stream = {}) {
  if (in.size() < 0 || offsets.empty() || out.size() < in.size()) return invalid_value;
  return gait::inclusive_scan_segments(in.begin(), out.begin(), offsets.size() - 1,
                                       detail::within(in, offsets), op, init, stream);
}

/// `exclusive_scan_segments` on ranges. There is one segment fewer than `offsets`, and each has
/// only those of its items that are in `in`.
template <class In, class Out, class Offsets, class Op, class T>
[[nodiscard]] status_t exclusive_scan_segments(range<In> in, range<Out> out, range<Offsets> offsets,
                                               Op op, T init, stream_t stream = {}) {
  if (in.size() < 0 || offsets.empty() || out.size() < in.size()) return invalid_value;
  return gait::exclusive_scan_segments(in.begin(), out.begin(), offsets.size() - 1,
                                       detail::within(in, offsets), op, init, stream);
}

/// `expand` on ranges. Each value has a segment, and the room is the size of `out`.
template <class Values, class Out, class Offsets>
[[nodiscard]] status_t expand(range<Values> values, range<Out> out, range<Offsets> offsets,
                              stream_t stream = {}) {
  if (offsets.size() <= values.size()) return invalid_value;
  return gait::expand(values.begin(), out.begin(), values.size(), offsets.begin(), out.size(),
                      stream);
}

/// `transform_expand` on ranges. Each value has a segment, and the room is the size of `out`.
template <class Values, class Out, class Offsets, class F>
[[nodiscard]] status_t transform_expand(range<Values> values, range<Out> out,
                                        range<Offsets> offsets, F f, stream_t stream = {}) {
  if (offsets.size() <= values.size()) return invalid_value;
  return gait::transform_expand(values.begin(), out.begin(), values.size(), offsets.begin(),
                                out.size(), f, stream);
}

/// `run_length_decode` on ranges. Each value has a length, and the room is the size of `out`.
template <class Values, class Lengths, class Out, class Total>
[[nodiscard]] status_t run_length_decode(range<Values> values, range<Lengths> lengths,
                                         range<Out> out, Total total, stream_t stream = {}) {
  if (lengths.size() < values.size()) return invalid_value;
  return gait::run_length_decode(values.begin(), lengths.begin(), out.begin(), total, values.size(),
                                 out.size(), stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
