#pragma once

#include "runtime.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace gait::detail::backend {

inline cudaError_t create_scratch_pool(int device, cudaMemPool_t& pool) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  if (const auto error = cudaMemPoolCreate(&pool, &properties)) return error;

  std::uint64_t kept_bytes = std::uint64_t{32} << 20;
  const auto error = cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
  if (error != cudaSuccess) static_cast<void>(cudaMemPoolDestroy(pool));
  return error;
}

/// The default pool gives its memory back at every synchronisation, and mapping it again takes far
/// longer than a small reduction. Its settings are the application's, so gait keeps its own pool.
inline cudaError_t find_scratch_pool(cudaMemPool_t& pool) {
  constexpr int max_devices = 64;
  static std::atomic<cudaMemPool_t> pools[max_devices];

  int device = 0;
  if (const auto error = cudaGetDevice(&device)) return error;
  if (device >= max_devices) return cudaDeviceGetMemPool(&pool, device);
  pool = pools[device].load();
  if (pool != nullptr) return cudaSuccess;

  cudaMemPool_t created = nullptr;
  auto error = create_scratch_pool(device, created);
  if (error == cudaSuccess) {
    if (pools[device].compare_exchange_strong(pool, created)) {
      pool = created;
    } else {
      error = cudaMemPoolDestroy(created);
    }
  }
  return error;
}

inline status_t allocate_scratch(void*& memory, std::size_t bytes, stream_t stream) {
  return backend::beside_any_capture([&] {
    cudaMemPool_t pool = nullptr;
    if (const auto error = find_scratch_pool(pool)) return error;
    return cudaMallocFromPoolAsync(&memory, bytes, pool, stream);
  });
}

inline status_t free_scratch(void* memory, stream_t stream) {
  return backend::beside_any_capture([&] { return cudaFreeAsync(memory, stream); });
}

} // namespace gait::detail::backend
