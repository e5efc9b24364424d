#pragma once

#include "detail/dispatch/fold.hpp"
#include "detail/dispatch/reduce_by_key.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Keys, class In, class RunKeys, class Out, class Total, class Count, class Equal,
          class Op, class Init, class Scratch>
status_t reduce_by_key_with(const Keys& keys, const In& in, const RunKeys& run_keys, const Out& out,
                            const Total& runs, const Count& count, const Equal& equal, const Op& op,
                            const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_SELECT("gait::reduce_by_key", Keys, RunKeys, Total)
  GAIT_DETAIL_CHECK_EQUAL("gait::reduce_by_key", Equal, Keys);
  GAIT_DETAIL_CHECK_FOLDS("gait::reduce_by_key", In, Out, Op, Init);
  if constexpr (is_selectable<Keys, RunKeys, Total>() && can_compare<Equal, Keys>() &&
                can_write_folds<In, Out, Op, Init>) {
    using key = value_t<Keys>;
    return detail::dispatch_fold<In, Out, Op, reads<Keys>, tests<Equal, key, key>,
                                 writes<RunKeys, key>, writes<Total, std::int64_t>>(
        given_init, [&](auto init) {
          return detail::fold_by_key<folded_runs>(gait::make_zip_iterator(keys, in), run_keys, out,
                                                  runs, count, equal, op, init, scratch);
        });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Folds each run of equal `keys`, asynchronously on `stream`. It writes the run's first key to
/// `run_keys`, the fold of `init` and its items of `in` to `out`, and the number of runs to
/// `*runs`. A run goes on while `equal(keys[i - 1], keys[i])`. `op` and `init` are as for
/// `inclusive_scan`. A count that is negative, or that `*runs` could not hold, is `invalid_value`.
///
///     auto error = gait::reduce_by_key(shops, sales, each_shop, totals, found, count,
///                                      gait::equal_to{}, gait::plus{}, 0.0);
template <class Keys, class In, class RunKeys, class Out, class Total, class Equal, class Op,
          class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_by_key(Keys keys, In in, RunKeys run_keys, Out out, Total runs,
                                     Count count, Equal equal, Op op, T init,
                                     stream_t stream = {}) {
  return detail::reduce_by_key_with(keys, in, run_keys, out, runs, detail::count_of(count), equal,
                                    op, init, detail::own_scratch{stream});
}

/// `reduce_by_key` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class Keys, class In, class RunKeys, class Out, class Total, class Equal, class Op,
          class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t reduce_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, In in,
                                     RunKeys run_keys, Out out, Total runs, Count count,
                                     Equal equal, Op op, T init, stream_t stream = {}) {
  return detail::reduce_by_key_with(keys, in, run_keys, out, runs, detail::count_of(count), equal,
                                    op, init,
                                    detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
