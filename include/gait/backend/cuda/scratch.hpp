#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

using pool_handle = cudaMemPool_t;

/// A pool outlives a reset of its device.
inline status_t forget_if_destroyed(pool_handle& /*pool*/) { return success; }

/// Leaves `pool` null if the device has no pools.
inline status_t create_pool(pool_handle& pool, int device) {
  int has_pools = 0;
  const auto error = cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
  if (error != cudaSuccess || has_pools == 0) return to_status(error);
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  return to_status(cudaMemPoolCreate(&pool, &properties));
}

inline status_t keep_in_pool(pool_handle pool, std::uint64_t bytes) {
  return to_status(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
}

inline status_t destroy_pool(pool_handle pool) { return to_status(cudaMemPoolDestroy(pool)); }

inline status_t allocate_in(pool_handle pool, void*& memory, std::size_t bytes, stream_t stream) {
  return to_status(pool != nullptr ? cudaMallocFromPoolAsync(&memory, bytes, pool, stream)
                                   : cudaMalloc(&memory, bytes));
}

/// Without a pool, this waits for the device.
inline status_t free_in(pool_handle pool, void* memory, stream_t stream) {
  return to_status(pool != nullptr ? cudaFreeAsync(memory, stream) : cudaFree(memory));
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
