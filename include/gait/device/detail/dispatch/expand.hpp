#pragma once

#include "../schedule/expand.hpp"
#include "dispatch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether an expansion can read so many `segments` of an input. It need not fill its `room`, so it
/// is sure to overwrite them only if `out` starts there.
template <class In, class Out, class Scratch>
bool can_expand(const In& in, std::int64_t segments, const Out& out, std::int64_t room,
                const Scratch& scratch) {
  return detail::can_write(out, lesser(room, max_expanded_items)) &&
         detail::can_run(in, segments, out, lesser<std::int64_t>(room, 1), scratch);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
