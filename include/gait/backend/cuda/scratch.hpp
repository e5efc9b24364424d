#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

using pool_handle = cudaMemPool_t;

/// A pool outlives a reset of its device.
inline status_t forget_if_destroyed(pool_handle& /*pool*/) { return success; }

/// Whether a call has worked. If not, gait has another way, so the error is not the application's.
inline bool has_worked(cudaError_t error) {
  if (error != cudaSuccess) static_cast<void>(cudaGetLastError());
  return error == cudaSuccess;
}

/// Leaves `pool` null if the device has no pools, or if none can be made.
inline status_t create_pool(pool_handle& pool, int device) {
  int has_pools = 0;
  const auto error = cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
  if (error != cudaSuccess || has_pools == 0) return to_status(error);
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
#if CUDART_VERSION >= 12020
  // With no bound, a pool reserves addresses for twice the device's memory. Old drivers take none.
  cudaMemPoolProps bounded = properties;
  bounded.maxSize = std::size_t{1} << 30;
  if (has_worked(cudaMemPoolCreate(&pool, &bounded))) return success;
#endif
  if (!has_worked(cudaMemPoolCreate(&pool, &properties))) pool = nullptr;
  return success;
}

inline status_t keep_in_pool(pool_handle pool, std::uint64_t bytes) {
  return to_status(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
}

inline status_t destroy_pool(pool_handle pool) { return to_status(cudaMemPoolDestroy(pool)); }

/// What the pool has no room for comes from the default one.
inline status_t allocate_in(pool_handle pool, void*& memory, std::size_t bytes, stream_t stream) {
  if (pool == nullptr) return to_status(cudaMalloc(&memory, bytes));
  if (has_worked(cudaMallocFromPoolAsync(&memory, bytes, pool, stream))) return success;
  return to_status(cudaMallocAsync(&memory, bytes, stream));
}

/// Without a pool, this waits for the device.
inline status_t free_in(pool_handle pool, void* memory, stream_t stream) {
  return to_status(pool != nullptr ? cudaFreeAsync(memory, stream) : cudaFree(memory));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
