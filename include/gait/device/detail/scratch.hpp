#pragma once

#include "../../backend/scratch.hpp"

#include <mutex>

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// The default pool gives its memory back at every synchronisation, and mapping it again takes far
/// longer than a small reduction. Its settings are the application's, so gait keeps its own pool.
/// It is null if the device cannot make one.
inline status_t find_scratch_pool(backend::pool_handle& pool) {
  constexpr int max_devices = 256;
  constexpr std::uint64_t kept_bytes = std::uint64_t{32} << 20;
  static backend::pool_handle pools[max_devices];
  static std::mutex guard;

  int device = 0;
  if (const status_t error = backend::current_device(device)) return error;
  if (device >= max_devices) return success;
  const std::scoped_lock lock(guard);
  backend::pool_handle& known = pools[device];
  status_t status = known ? backend::forget_if_destroyed(known) : success;
  if (!known) {
    status = backend::create_pool(known, device);
    if (known && status == success) status = backend::keep_in_pool(known, kept_bytes);
    if (known && status != success) static_cast<void>(backend::destroy_pool(known));
    if (status != success) known = {};
  }
  pool = known;
  return status;
}

// Each algorithm has two forms, which differ only in which of these it is given.
// `lend<T>(count, run)` calls `run(T*)` with room for `count` items.

/// Memory that is allocated and freed in stream order.
struct own_scratch {
  template <class T, class Run>
  status_t lend(std::int64_t count, Run run) const {
    if (count == 0) return run(static_cast<T*>(nullptr));
    return backend::beside_any_capture([&] {
      backend::pool_handle pool{};
      if (const status_t error = detail::find_scratch_pool(pool)) return error;
      void* memory = nullptr;
      const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
      if (const status_t error = backend::allocate_in(pool, memory, bytes, stream)) return error;
      const status_t ran = run(static_cast<T*>(memory));
      const status_t freed = backend::free_in(pool, memory, stream);
      return ran != success ? ran : freed;
    });
  }

  stream_t stream;
};

/// The caller's `memory`, which may have any alignment. If that is null, it only sets `bytes` to
/// the size needed, which is never zero.
struct given_scratch {
  template <class T, class Run>
  status_t lend(std::int64_t count, Run run) const {
    const std::size_t needed =
        count == 0 ? 1 : static_cast<std::size_t>(count) * sizeof(T) + alignof(T) - 1;
    if (memory == nullptr) {
      bytes = needed;
      return success;
    }
    if (bytes < needed) return invalid_value;
    const std::size_t gap = -reinterpret_cast<std::uintptr_t>(memory) % alignof(T);
    return run(reinterpret_cast<T*>(static_cast<char*>(memory) + gap));
  }

  void* memory;
  std::size_t& bytes;
  stream_t stream;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
