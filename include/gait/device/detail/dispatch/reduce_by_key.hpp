#pragma once

#include "../agent/reduce_by_key.hpp"
#include "../schedule/ordered.hpp"
#include "select.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Checks the sizes of a fold by key, and runs it with the `Runs` of its input.
template <template <class, class, class> class Runs, class In, class Keys, class Out, class Total,
          class Count, class Equal, class Op, class T, class Scratch>
status_t fold_by_key(const In& in, const Keys& keys, const Out& out, const Total& runs,
                     const Count& count, const Equal& equal, const Op& op, const T& init,
                     const Scratch& scratch) {
  const std::int64_t most = detail::most_of(count);
  if (!detail::can_read(in, most) || !detail::has_valid_sizes(keys, most) ||
      !detail::has_valid_sizes(out, most) || !detail::can_count(runs, most))
    return invalid_value;
  const auto run = [&](const Scratch& its, auto from, auto to_keys, auto to) {
    using runs_type = Runs<decltype(from), T, Op>;
    using agent = reduce_by_key_agent<runs_type, decltype(from), decltype(to_keys), decltype(to),
                                      Total, Equal, Op, T>;
    // An output that is written in place starts over the input. Where it ends, nobody knows.
    const bool may_read_twice = most > 0 && !its.only_asks() &&
                                !detail::may_overlap(from, most, to_keys, 1) &&
                                !detail::may_overlap(from, most, to, 1);
    return detail::run_ordered(agent{{}, from, to_keys, to, runs, {{}, equal}, {op}, init}, count,
                               its, 1, may_read_twice ? runs_type::oversubscription : 1);
  };
  return detail::run_in_order(scratch, run, in, keys, out);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
