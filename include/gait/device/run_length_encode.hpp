#pragma once

#include "detail/agent/run_length.hpp"
#include "detail/dispatch/reduce_by_key.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Values, class Lengths, class Total, class Count, class Equal,
          class Scratch>
status_t run_lengths_with(const In& in, const Values& values, const Lengths& lengths,
                          const Total& runs, const Count& count, const Equal& equal,
                          const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::run_length_encode", In, Values, Total)
  GAIT_DETAIL_CHECK_OUTPUT("gait::run_length_encode", Lengths, std::int64_t)
  GAIT_DETAIL_CHECK_EQUAL("gait::run_length_encode", Equal, In);
  if constexpr (is_selectable<In, Values, Total>() && is_storable<Lengths, std::int64_t> &&
                can_compare<Equal, In>()) {
    using T = value_t<In>;
    detail::check_device_code<reads<In>, tests<Equal, T, T>, writes<Values, T>,
                              writes<Lengths, std::int64_t>, writes<Total, std::int64_t>>();
    return detail::fold_by_key<counted_runs>(in, values, lengths, runs, count, equal, plus{},
                                             std::int64_t{0}, scratch);
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Writes the first item of each run to `values`, as `unique` does, its length to `lengths`, and
/// the number of runs to `*runs`, asynchronously on `stream`. A length is a `std::int64_t`,
/// converted as by assignment. A count that is negative, or that `*runs` could not hold, is
/// `invalid_value`.
///
///     auto error = gait::run_length_encode(keys, values, lengths, runs, count, gait::equal_to{});
template <class In, class Values, class Lengths, class Total, class Equal, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t run_length_encode(In in, Values values, Lengths lengths, Total runs,
                                         Count count, Equal equal, stream_t stream = {}) {
  return detail::run_lengths_with(in, values, lengths, runs, detail::count_of(count), equal,
                                  detail::own_scratch{stream});
}

/// `run_length_encode` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Values, class Lengths, class Total, class Equal, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t run_length_encode(void* scratch, std::size_t& scratch_bytes, In in,
                                         Values values, Lengths lengths, Total runs, Count count,
                                         Equal equal, stream_t stream = {}) {
  return detail::run_lengths_with(in, values, lengths, runs, detail::count_of(count), equal,
                                  detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
