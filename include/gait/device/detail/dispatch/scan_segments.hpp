#pragma once

#include "../agent/segmented_scan.hpp"
#include "../schedule/open_ended.hpp"
#include "fold.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class In, class Out, class Count, class Offsets, class Op, class T,
          class Scratch>
status_t scan_segments(const In& in, const Out& out, const Count& segments, const Offsets& offsets,
                       const Op& op, const T& init, const Scratch& scratch) {
  if (detail::most_of(segments) == 0) return detail::lend_nothing(scratch, [] { return success; });
  const auto run = [&](const Scratch& its, auto from, auto to) {
    using agent = segmented_scan_agent<Inclusive, decltype(from), decltype(to), Op, T,
                                       heads_by_offsets<Offsets, Count>>;
    return detail::run_open_ended(agent{{}, from, to, {op}, init, {{offsets, segments}}}, its);
  };
  return detail::run_in_order(scratch, run, in, out);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
