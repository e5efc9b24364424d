#pragma once

#include "../../backend/scratch.hpp"

#include <atomic>

#if GAIT_HAS_GPU
namespace gait::detail {

/// The default pool gives its memory back at every synchronisation, and mapping it again takes far
/// longer than a small reduction. Its settings are the application's, so gait keeps its own pool.
/// It is null for a device that has none.
inline status_t find_scratch_pool(backend::pool_handle& pool) {
  constexpr int max_devices = 256;
  constexpr std::uint64_t kept_bytes = std::uint64_t{32} << 20;
  static std::atomic<backend::pool_handle> pools[max_devices];

  int device = 0;
  if (const status_t error = backend::current_device(device)) return error;
  if (device >= max_devices) return success;
  pool = pools[device].load();
  if (pool != nullptr) return success;

  backend::pool_handle created = nullptr;
  if (const status_t error = backend::create_pool(created, device)) return error;
  if (created == nullptr) return success;
  const status_t status = backend::keep_in_pool(created, kept_bytes);
  if (status == success && pools[device].compare_exchange_strong(pool, created)) {
    pool = created;
  } else {
    static_cast<void>(backend::destroy_pool(created));
  }
  return status;
}

/// Calls `run(T*)` with room for `count` items, which is allocated and freed in stream order.
template <class T, class Run>
status_t with_own_scratch(std::int64_t count, stream_t stream, Run run) {
  if (count == 0) return run(static_cast<T*>(nullptr));
  void* memory = nullptr;
  const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
  backend::pool_handle pool = nullptr;
  const status_t allocated = backend::beside_any_capture([&] {
    if (const status_t error = detail::find_scratch_pool(pool)) return error;
    return backend::allocate_in(pool, memory, bytes, stream);
  });
  if (allocated != success) return allocated;
  const status_t ran = run(static_cast<T*>(memory));
  const status_t freed =
      backend::beside_any_capture([&] { return backend::free_in(pool, memory, stream); });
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
