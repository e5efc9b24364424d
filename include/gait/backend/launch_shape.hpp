#pragma once

#include <cstddef>

namespace gait::detail::backend {

/// What the shape of a launch is chosen from.
struct device_size {
  int multiprocessors = 0;
  int shared_bytes = 0;       ///< For all the blocks of one.
  int block_shared_bytes = 0; ///< The most that a block may have.
};

struct launch_shape {
  unsigned blocks;
  unsigned threads;
  std::size_t shared_bytes = 0; ///< Of each block's `dynamic_shared_memory()`.
};

} // namespace gait::detail::backend
