#pragma once

#include "detail/dispatch/scan_segments.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class Inclusive, class In, class Out, class Count, class Offsets, class Op, class Init,
          class Scratch>
status_t scan_segments_with(const In& in, const Out& out, const Count& segments,
                            const Offsets& offsets, const Op& op, const Init& given_init,
                            const Scratch& scratch) {
  GAIT_DETAIL_CHECK_FOLDS("gait's scan", In, Out, Op, Init);
  GAIT_DETAIL_CHECK_OFFSETS("gait's scan of segments", Offsets);
  if constexpr (can_write_folds<In, Out, Op, Init> && has_integers<Offsets>) {
    if (!detail::has_valid_sizes(in, 0) || !detail::has_valid_sizes(out, 0) ||
        !detail::can_read_offsets(offsets, detail::most_of(segments)))
      return invalid_value;
    return detail::dispatch_fold<In, Out, Op, reads<Offsets>>(given_init, [&](auto init) {
      return detail::scan_segments<Inclusive>(in, out, segments, offsets, op, init, scratch);
    });
  } else {
    return invalid_value;
  }
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

namespace no_adl {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// `inclusive_scan`, which starts afresh from `init` in each of so many `segments`. Number `s` has
/// the items from `offsets[s]` to before `offsets[s + 1]`, and `out[i]` goes with `in[i]`. Only the
/// items from the first offset to the last are touched, even if the offsets decrease.
///
///     auto error = gait::inclusive_scan_segments(odds, totals, rows, offsets, gait::plus{}, 0.0F);
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_segments(In in, Out out, Count segments, Offsets offsets,
                                               Op op, T init, stream_t stream = {}) {
  return detail::scan_segments_with<std::true_type>(in, out, detail::count_of(segments), offsets,
                                                    op, init, detail::own_scratch{stream});
}

/// `inclusive_scan_segments` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t inclusive_scan_segments(void* scratch, std::size_t& scratch_bytes, In in,
                                               Out out, Count segments, Offsets offsets, Op op,
                                               T init, stream_t stream = {}) {
  return detail::scan_segments_with<std::true_type>(
      in, out, detail::count_of(segments), offsets, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

/// `inclusive_scan_segments`, but each result leaves out its own item.
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_segments(In in, Out out, Count segments, Offsets offsets,
                                               Op op, T init, stream_t stream = {}) {
  return detail::scan_segments_with<std::false_type>(in, out, detail::count_of(segments), offsets,
                                                     op, init, detail::own_scratch{stream});
}

/// `exclusive_scan_segments` in the caller's `scratch`. If that is null, it only sets
/// `scratch_bytes`.
template <class In, class Out, class Offsets, class Op, class T, class Count,
          detail::require_count<Count> = 0>
[[nodiscard]] status_t exclusive_scan_segments(void* scratch, std::size_t& scratch_bytes, In in,
                                               Out out, Count segments, Offsets offsets, Op op,
                                               T init, stream_t stream = {}) {
  return detail::scan_segments_with<std::false_type>(
      in, out, detail::count_of(segments), offsets, op, init,
      detail::given_scratch{scratch, scratch_bytes, stream});
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace no_adl
} // namespace gait
#endif
