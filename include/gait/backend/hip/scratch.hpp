#pragma once

#include "runtime.hpp"

#include <cstddef>

namespace gait::detail::backend {

inline status_t allocate_scratch(void*& memory, std::size_t bytes, stream_t stream) {
  return hipMallocAsync(&memory, bytes, stream);
}

inline status_t free_scratch(void* memory, stream_t stream) { return hipFreeAsync(memory, stream); }

} // namespace gait::detail::backend
