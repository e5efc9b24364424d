#pragma once

#include "detail/agent/run_length.hpp"
#include "detail/dispatch/select.hpp"
#include "detail/schedule/ordered.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class Values, class Lengths, class Count, class Equal, class Scratch>
status_t run_lengths_with(const In& in, const Values& values, const Lengths& lengths,
                          const Count& runs, std::int64_t count, const Equal& equal,
                          const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::run_length_encode", In, Values, Count)
  GAIT_DETAIL_CHECK_OUTPUT("gait::run_length_encode", Lengths, std::int64_t)
  if constexpr (is_selectable<In, Values, Count>() && is_storable<Lengths, std::int64_t>) {
    constexpr bool callable = is_callable<Equal, const value_t<In>&, const value_t<In>&>;
    static_assert(
        callable,
        "The comparison of gait::run_length_encode must be callable with two items of the input.");
    if constexpr (callable) {
      using T = value_t<In>;
      detail::check_device_code<reads<In>, tests<Equal, T, T>, writes<Values, T>,
                                writes<Lengths, std::int64_t>, writes<Count, std::int64_t>>();
      if (!detail::can_read(in, count) || !detail::has_valid_sizes(values, 0) ||
          !detail::has_valid_sizes(lengths, 0) || !detail::can_count(runs, count))
        return invalid_value;
      const auto run = [&](const Scratch& its, auto from, auto to_values, auto to_lengths) {
        using agent = run_length_agent<decltype(from), decltype(to_values), decltype(to_lengths),
                                       Count, Equal>;
        return detail::run_ordered(agent{from, to_values, to_lengths, runs, {{}, equal}}, count,
                                   its);
      };
      return detail::run_in_order(scratch, run, in, values, lengths);
    }
  }
  return invalid_value;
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
template <class In, class Values, class Lengths, class Count, class Equal>
[[nodiscard]] status_t run_length_encode(In in, Values values, Lengths lengths, Count runs,
                                         std::int64_t count, Equal equal, stream_t stream = {}) {
  return detail::run_lengths_with(in, values, lengths, runs, count, equal,
                                  detail::own_scratch{stream});
}

template <class In, class Values, class Lengths, class Count, class Equal>
[[nodiscard]] status_t run_length_encode(void* scratch, std::size_t& scratch_bytes, In in,
                                         Values values, Lengths lengths, Count runs,
                                         std::int64_t count, Equal equal, stream_t stream = {}) {
  return detail::run_lengths_with(in, values, lengths, runs, count, equal,
                                  detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
