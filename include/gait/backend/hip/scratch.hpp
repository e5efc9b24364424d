#pragma once

#include "runtime.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// A reset of the device destroys its pools, and the runtime then crashes on their handles. But it
/// frees the `witness` too, and a later allocation at that address has another number.
struct pool_handle {
  explicit operator bool() const { return pool != nullptr; }

  hipMemPool_t pool = nullptr;
  void* witness = nullptr;
  std::uint64_t witness_number = 0;
};

inline status_t find_number(std::uint64_t& number, void* allocation) {
  return hipPointerGetAttribute(&number, HIP_POINTER_ATTRIBUTE_BUFFER_ID, allocation);
}

inline status_t forget_if_destroyed(pool_handle& handle) {
  std::uint64_t number = 0;
  const status_t error = forgive(find_number(number, handle.witness), hipErrorInvalidValue);
  if (error == success && number != handle.witness_number) handle = {};
  return error;
}

/// Leaves `handle` null if the device has no pools, as every one says before ROCm 6.2. The newest
/// runtimes also make none during a capture, whatever the mode; a later call will.
inline status_t create_pool(pool_handle& handle, int device) {
  int has_pools = 0;
  auto error = hipDeviceGetAttribute(&has_pools, hipDeviceAttributeMemoryPoolsSupported, device);
  if (error != hipSuccess || has_pools == 0) return error;
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  properties.location.id = device;
  error = hipMemPoolCreate(&handle.pool, &properties);
  if (error != hipSuccess) return forgive(error, hipErrorStreamCaptureUnsupported);
  error = hipMalloc(&handle.witness, 1);
  return error != hipSuccess ? error : find_number(handle.witness_number, handle.witness);
}

inline status_t keep_in_pool(pool_handle handle, std::uint64_t bytes) {
  return hipMemPoolSetAttribute(handle.pool, hipMemPoolAttrReleaseThreshold, &bytes);
}

inline status_t destroy_pool(pool_handle handle) {
  static_cast<void>(hipFree(handle.witness));
  return hipMemPoolDestroy(handle.pool);
}

/// Before ROCm 5.6 a capture records no allocation, so the graph would use memory that is freed.
inline status_t refuse_unrecorded_allocation(stream_t stream) {
  int version = 0;
  if (const auto error = hipRuntimeGetVersion(&version)) return error;
  if (version >= 50600000) return success;
  auto capture = hipStreamCaptureStatusNone;
  if (const auto error = hipStreamIsCapturing(stream, &capture)) return error;
  return capture == hipStreamCaptureStatusNone ? success : hipErrorStreamCaptureUnsupported;
}

/// HIP allocates in stream order even where it claims no pools.
inline status_t allocate_in(pool_handle handle, void*& memory, std::size_t bytes, stream_t stream) {
  if (handle) return hipMallocFromPoolAsync(&memory, bytes, handle.pool, stream);
  if (const status_t error = refuse_unrecorded_allocation(stream)) return error;
  return hipMallocAsync(&memory, bytes, stream);
}

inline status_t free_in(pool_handle /*handle*/, void* memory, stream_t stream) {
  return hipFreeAsync(memory, stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
