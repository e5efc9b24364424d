#pragma once

#include "detail/agent/scan.hpp"
#include "detail/dispatch/copy.hpp"
#include "detail/dispatch/fold.hpp"
#include "detail/schedule/ordered.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class In, class Out, class Count, class Op, class Init, class Scratch>
status_t scan_with(const In& in, const Out& out, const Count& count, const Op& op,
                   const Init& given_init, const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLDS("gait's scan", In, Out, Op, Init);
  if constexpr (can_write_folds<In, Out, Op, Init>) {
    const std::int64_t most = detail::most_of(count);
    if (!detail::can_run(in, most, out, most, scratch)) return invalid_value;
    return detail::dispatch_fold<In, Out, Op>(given_init, [&](auto init) {
      const auto run = [&](const Scratch& its, auto from, auto to) {
        using agent = scan_agent<Inclusive, decltype(from), decltype(to), Op, decltype(init)>;
        return detail::run_ordered(agent{{}, from, to, {op}, init}, count, its);
      };
      return detail::run_in_order_or_in_place<value_t<In>, decltype(init)>(scratch, run, in, out,
                                                                           count);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `out[i] = init op in[0] op ... op in[i]` for `count` items, asynchronously on `stream`. Each
/// item is first converted to the type of `init`, or to a wider number if the output has room for
/// more. `op` is associative, and need not commute; even if it is only nearly associative, as on
/// floats, every run on one device gives the same bits. `out[i]` may overwrite memory that `in[i]`
/// comes from. A negative count is `invalid_value`.
///
///     gait::status_t error = gait::inclusive_scan(deltas, samples, count, gait::plus{}, 0);
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan(In in, Out out, Count count, Op op, T init,
                                      stream_t stream = {}) {
  return detail::scan_with<std::true_type>(in, out, detail::count_of(count), op, init,
                                           detail::own_scratch{stream});
}

/// `inclusive_scan` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                      Count count, Op op, T init, stream_t stream = {}) {
  return detail::scan_with<std::true_type>(in, out, detail::count_of(count), op, init,
                                           detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan`, but each result leaves out its own item: `out[0] = init`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan(In in, Out out, Count count, Op op, T init,
                                      stream_t stream = {}) {
  return detail::scan_with<std::false_type>(in, out, detail::count_of(count), op, init,
                                            detail::own_scratch{stream});
}

/// `exclusive_scan` in the caller's `scratch`. If that is null, it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T, class Count, detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                                      Count count, Op op, T init, stream_t stream = {}) {
  return detail::scan_with<std::false_type>(in, out, detail::count_of(count), op, init,
                                            detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
