#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {

using pool_handle = hipMemPool_t;

/// Leaves `pool` null if the device has no pools, as every one says before ROCm 6.2. The newest
/// runtimes also make none during a capture, whatever the mode; a later call will.
inline status_t create_pool(pool_handle& pool, int device) {
  int has_pools = 0;
  const auto error =
      hipDeviceGetAttribute(&has_pools, hipDeviceAttributeMemoryPoolsSupported, device);
  if (error != hipSuccess || has_pools == 0) return error;
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  properties.location.id = device;
  const auto created = hipMemPoolCreate(&pool, &properties);
  if (created != hipErrorStreamCaptureUnsupported) return created;
  static_cast<void>(hipGetLastError());
  return success;
}

inline status_t keep_in_pool(pool_handle pool, std::uint64_t bytes) {
  return hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &bytes);
}

inline status_t destroy_pool(pool_handle pool) { return hipMemPoolDestroy(pool); }

/// HIP allocates in stream order even where it claims no pools.
inline status_t allocate_in(pool_handle pool, void*& memory, std::size_t bytes, stream_t stream) {
  return pool != nullptr ? hipMallocFromPoolAsync(&memory, bytes, pool, stream)
                         : hipMallocAsync(&memory, bytes, stream);
}

inline status_t free_in(pool_handle /*pool*/, void* memory, stream_t stream) {
  return hipFreeAsync(memory, stream);
}

} // namespace gait::detail::backend
