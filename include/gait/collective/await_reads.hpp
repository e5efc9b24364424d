#pragma once

#include "../backend/memory.hpp"
#include "../lowering/lowering.hpp"
#include "warp.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// A compiler takes a texture to be constant, and moves a read of it past barriers and stores. So a
/// kernel that may overwrite its input calls this with what it has made of `In`, before either.
template <class In, class T>
__device__ __forceinline__ void await_reads([[maybe_unused]] const T& made) {
  if constexpr (source_t<In>::leaves().may_read_late) backend::await(detail::to_cells(made));
}

} // namespace gait::detail
#endif
