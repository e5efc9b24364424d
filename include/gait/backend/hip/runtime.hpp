#pragma once

#include "../launch_shape.hpp"
#include "../status.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// How many threads a kernel's launch bounds may ask to have on a compute unit. None: shared memory
/// runs out there before registers do.
inline constexpr int resident_threads = 0;

/// The largest block that a kernel's launch bounds may allow.
inline constexpr int max_block_threads = 1024;

/// The shared memory that a thread may have, if 8 waves of 64 are to fit a compute unit.
inline constexpr int shared_bytes_for_a_thread = 112;

/// `error`, or success if it is the `expected` one, which is then not the application's to find.
inline status_t forgive(status_t error, status_t expected) {
  if (error != expected) return error;
  static_cast<void>(hipGetLastError());
  return success;
}

/// HIP runs a kernel on its stream's device. The handles up to 2 are the current device's.
inline status_t find_device(int& device, stream_t stream) {
  if (reinterpret_cast<std::uintptr_t>(stream) <= 2) return hipGetDevice(&device);
  device = hipGetStreamDeviceId(stream);
  return device >= 0 ? success : hipErrorInvalidHandle;
}

inline status_t measure_device(device_size& size, stream_t stream) {
  int device = 0;
  auto error = find_device(device, stream);
  const auto ask = [&](int& value, hipDeviceAttribute_t attribute) {
    if (error == hipSuccess) error = hipDeviceGetAttribute(&value, attribute, device);
  };
  ask(size.multiprocessors, hipDeviceAttributeMultiprocessorCount);
  ask(size.shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock); // One may have all of it.
  size.block_shared_bytes = size.shared_bytes;
  return error;
}

/// Makes a `call` that no graph depends on. In the default mode, a capture on any stream forbids
/// such calls on every other, and is ended by them. HIP has had capture modes since 5.2.
template <class Call>
status_t beside_any_capture(Call call) {
#if defined(HIP_VERSION) && HIP_VERSION >= 50200000
  auto mode = hipStreamCaptureModeRelaxed;
  if (const auto error = hipThreadExchangeStreamCaptureMode(&mode)) return error;
  const status_t error = call();
  static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode));
  return error;
#else
  return call();
#endif
}

/// Any launch may have all the shared memory.
template <class Kernel>
status_t allow_shared_bytes(Kernel* /*kernel*/, std::size_t /*bytes*/, int /*most*/ = 0) {
  return success;
}

/// Returns the launch's own error, and leaves any earlier one for its owner to collect.
template <class... Params>
status_t launch(void (*kernel)(Params...), launch_shape shape, stream_t stream, Params... args) {
  void* addresses[] = {static_cast<void*>(&args)..., nullptr};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), dim3(shape.blocks),
                         dim3(shape.threads), addresses, shape.shared_bytes, stream);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
