#pragma once

#include "../../backend/memory.hpp"
#include "gang.hpp"
#include "launch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A compiler takes a texture to be constant, and moves a read of it past barriers and stores. So a
/// kernel that may overwrite its input calls this with what it has made of `In`, before either.
template <class In, class T>
__device__ __forceinline__ void await_reads([[maybe_unused]] const T& made) {
  if constexpr (source_t<In>::leaves().may_read_late) backend::await(detail::to_cells(made));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
