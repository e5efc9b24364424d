#pragma once

#include <cstddef>

namespace gait::detail::backend {

struct launch_shape {
  unsigned blocks;
  unsigned threads;
  std::size_t shared_bytes = 0; ///< Of each block's `dynamic_shared_memory()`.
};

} // namespace gait::detail::backend
