#pragma once

#include "../../backend/scratch.hpp"

#include <cstddef>
#include <cstdint>

#if GAIT_HAS_GPU
namespace gait::detail {

/// Calls `run(T*)` with room for `count` items, which is allocated and freed in stream order.
template <class T, class Run>
status_t with_own_scratch(std::int64_t count, stream_t stream, Run run) {
  if (count == 0) return run(static_cast<T*>(nullptr));
  void* memory = nullptr;
  const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
  if (const status_t error = backend::allocate_scratch(memory, bytes, stream)) return error;
  const status_t ran = run(static_cast<T*>(memory));
  const status_t freed = backend::free_scratch(memory, stream);
  return ran != success ? ran : freed;
}

/// Calls `run(T*)` with room for `count` items in the caller's `scratch`, which may have any
/// alignment. If that is null, it only sets `bytes` to the size needed, which is never zero.
template <class T, class Run>
status_t with_given_scratch(void* scratch, std::size_t& bytes, std::int64_t count, Run run) {
  const std::size_t needed =
      count == 0 ? 1 : static_cast<std::size_t>(count) * sizeof(T) + alignof(T) - 1;
  if (scratch == nullptr) {
    bytes = needed;
    return success;
  }
  if (bytes < needed) return invalid_value;
  const std::size_t gap = -reinterpret_cast<std::uintptr_t>(scratch) % alignof(T);
  return run(reinterpret_cast<T*>(static_cast<char*>(scratch) + gap));
}

} // namespace gait::detail
#endif
