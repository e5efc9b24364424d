#pragma once

#include "runtime.hpp"

#include <cstddef>

namespace gait::detail::backend {

inline status_t allocate_scratch(void*& memory, std::size_t bytes, stream_t stream) {
  return backend::beside_any_capture([&] { return hipMallocAsync(&memory, bytes, stream); });
}

inline status_t free_scratch(void* memory, stream_t stream) {
  return backend::beside_any_capture([&] { return hipFreeAsync(memory, stream); });
}

} // namespace gait::detail::backend
