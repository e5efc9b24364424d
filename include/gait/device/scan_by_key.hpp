#pragma once

#include "detail/agent/segmented_scan.hpp"
#include "detail/dispatch/fold.hpp"
#include "detail/dispatch/select.hpp"
#include "detail/schedule/ordered.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class Keys, class In, class Out, class Count, class Equal, class Op,
          class Init, class Scratch>
status_t scan_by_key_with(const Keys& keys, const In& in, const Out& out, const Count& count,
                          const Equal& equal, const Op& op, const Init& given_init,
                          const Scratch& scratch) {
  GAIT_DETAIL_CHECK_INPUT("gait's scan by key", Keys);
  GAIT_DETAIL_CHECK_EQUAL("gait's scan by key", Equal, Keys);
  GAIT_DETAIL_CHECK_FOLDS("gait's scan", In, Out, Op, Init);
  if constexpr (is_loadable<Keys> && can_compare<Equal, Keys>() &&
                can_write_folds<In, Out, Op, Init>) {
    const std::int64_t most = detail::most_of(count);
    if (!detail::can_run(keys, most, out, most, scratch) ||
        !detail::can_run(in, most, out, most, scratch))
      return invalid_value;
    using key = value_t<Keys>;
    return detail::dispatch_fold<In, Out, Op, reads<Keys>, tests<Equal, key, key>>(
        given_init, [&](auto init) {
          const auto run = [&](const Scratch& its, auto from, auto to) {
            using agent = segmented_scan_agent<Inclusive, decltype(from), decltype(to), Op,
                                               decltype(init), heads_by_keys<Keys, Equal>>;
            return detail::run_ordered(agent{{}, from, to, {op}, init, {keys, {{}, equal}}}, count,
                                       its);
          };
          return detail::run_in_order(scratch, run, in, out);
        });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `inclusive_scan`, which starts afresh from `init` in each run of equal `keys`. A run goes on
/// while `equal(keys[i - 1], keys[i])`. `out[i]` may also overwrite memory that `keys[i]` comes
/// from.
///
///     auto error = gait::inclusive_scan_by_key(accounts, payments, balances, count,
///                                              gait::equal_to{}, gait::plus{}, 0);
template <class Keys, class In, class Out, class Equal, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_by_key(Keys keys, In in, Out out, Count count, Equal equal,
                                             Op op, T init, stream_t stream = {}) {
  return detail::scan_by_key_with<std::true_type>(keys, in, out, detail::count_of(count), equal, op,
                                                  init, detail::own_scratch{stream});
}

/// `inclusive_scan_by_key` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class Keys, class In, class Out, class Equal, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys,
                                             In in, Out out, Count count, Equal equal, Op op,
                                             T init, stream_t stream = {}) {
  return detail::scan_by_key_with<std::true_type>(
      keys, in, out, detail::count_of(count), equal, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan_by_key`, but each result leaves out its own item.
template <class Keys, class In, class Out, class Equal, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_by_key(Keys keys, In in, Out out, Count count, Equal equal,
                                             Op op, T init, stream_t stream = {}) {
  return detail::scan_by_key_with<std::false_type>(keys, in, out, detail::count_of(count), equal,
                                                   op, init, detail::own_scratch{stream});
}

/// `exclusive_scan_by_key` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class Keys, class In, class Out, class Equal, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys,
                                             In in, Out out, Count count, Equal equal, Op op,
                                             T init, stream_t stream = {}) {
  return detail::scan_by_key_with<std::false_type>(
      keys, in, out, detail::count_of(count), equal, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
