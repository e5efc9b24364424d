#pragma once

#include "runtime.hpp"

#include <mutex>

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether a call has worked. If not, gait has another way, so the error is not the application's.
inline bool has_worked(cudaError_t error) {
  if (error != cudaSuccess) static_cast<void>(cudaGetLastError());
  return error == cudaSuccess;
}

/// Leaves `pool` null if the device has no pools, or if none can be made.
inline cudaError_t create_pool(cudaMemPool_t& pool, int device) {
  int has_pools = 0;
  const auto error = cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
  if (error != cudaSuccess || has_pools == 0) return error;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  bool is_made = false;
#if CUDART_VERSION >= 12020
  // With no bound, a pool reserves addresses for twice the device's memory. Old drivers take none.
  cudaMemPoolProps bounded = properties;
  bounded.maxSize = std::size_t{1} << 30;
  is_made = has_worked(cudaMemPoolCreate(&pool, &bounded));
#endif
  if (!is_made && !has_worked(cudaMemPoolCreate(&pool, &properties))) {
    pool = nullptr;
    return cudaSuccess;
  }
  std::uint64_t kept_bytes = std::uint64_t{32} << 20;
  return cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
}

/// The default pool gives its memory back at every synchronisation, and mapping it again takes far
/// longer than a small reduction. Its settings are the application's, so gait keeps its own pool,
/// which outlives a reset of the device.
inline cudaError_t find_pool(cudaMemPool_t& pool) {
  constexpr int max_devices = 256;
  static struct {
    cudaMemPool_t pool;
    bool was_tried;
  } of_device[max_devices];
  static std::mutex guard;

  int device = 0;
  if (const auto error = cudaGetDevice(&device)) return error;
  if (device >= max_devices) return cudaSuccess;
  const std::scoped_lock lock(guard);
  auto& known = of_device[device];
  const auto error = known.was_tried ? cudaSuccess : create_pool(known.pool, device);
  known.was_tried = error == cudaSuccess;
  pool = known.pool;
  return error;
}

/// Without a pool, this waits for the device.
template <class Run>
status_t with_scratch(std::size_t bytes, stream_t stream, Run run) {
  cudaMemPool_t pool = nullptr;
  if (const auto error = find_pool(pool)) return to_status(error);
  void* memory = nullptr;
  if (pool == nullptr) {
    if (const auto error = cudaMalloc(&memory, bytes)) return to_status(error);
  } else if (!has_worked(cudaMallocFromPoolAsync(&memory, bytes, pool, stream))) {
    if (const auto error = cudaMallocAsync(&memory, bytes, stream)) return to_status(error);
  }
  const status_t ran = run(memory);
  const auto freed = pool != nullptr ? cudaFreeAsync(memory, stream) : cudaFree(memory);
  return ran != success ? ran : to_status(freed);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
