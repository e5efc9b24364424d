#pragma once

#include "runtime.hpp"

#include <list>
#include <mutex>

// ROCm 7's pools can lose stores on RDNA, and a lost store would hang a scan. So outside a capture,
// scratch memory is plain allocations that gait keeps. An event tells when each is free again.

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

struct kept_allocation {
  int device = 0;
  std::size_t bytes = 0;
  void* memory = nullptr;
  std::uint64_t number = 0; ///< After a reset, any allocation at this address has another.
  hipEvent_t last_use = nullptr;
  stream_t last_stream = nullptr;
};

inline status_t find_number(std::uint64_t& number, void* memory) {
  return hipPointerGetAttribute(&number, HIP_POINTER_ATTRIBUTE_BUFFER_ID, memory);
}

/// Makes the memory and the event for the `device` and the `bytes` of `fresh`, or neither.
inline status_t allocate(kept_allocation& fresh) {
  int current = 0;
  status_t error = hipGetDevice(&current);
  if (error != success) return error;
  if (current != fresh.device) error = hipSetDevice(fresh.device);
  if (error == success) error = hipMalloc(&fresh.memory, fresh.bytes);
  if (error == success) error = find_number(fresh.number, fresh.memory);
  if (error == success) error = hipEventCreateWithFlags(&fresh.last_use, hipEventDisableTiming);
  if (error != success && fresh.memory != nullptr) static_cast<void>(hipFree(fresh.memory));
  if (current != fresh.device) static_cast<void>(hipSetDevice(current));
  return error;
}

/// The allocations that no call has at present. None is ever freed, as that waits for the device.
class scratch_cache {
public:
  using allocations = std::list<kept_allocation>;

  /// Moves one of at least `bytes` to `taken`, whose earlier uses end before any on `stream`.
  status_t take(allocations& taken, std::size_t bytes, stream_t stream) {
    kept_allocation fresh;
    if (const status_t error = find_device(fresh.device, stream)) return error;
    const std::scoped_lock lock(guard_);
    for (auto next = idle_.begin(); next != idle_.end();) {
      const auto each = next++;
      if (each->device != fresh.device || each->bytes < bytes) continue;
      std::uint64_t number = 0;
      status_t error = forgive(find_number(number, each->memory), hipErrorInvalidValue);
      if (error != success) return error;
      if (number != each->number) {
        idle_.erase(each);
        continue;
      }
      // A new stream may have an old one's handle, so even the same must wait.
      error = each->last_stream == stream ? hipStreamWaitEvent(stream, each->last_use, 0)
                                          : hipEventQuery(each->last_use);
      if (error == success) taken.splice(taken.end(), idle_, each);
      if (error != hipErrorNotReady) return error;
    }
    for (fresh.bytes = std::size_t{64} << 10; fresh.bytes < bytes;) fresh.bytes *= 2;
    if (const status_t error = allocate(fresh)) return error;
    taken.push_back(fresh);
    return success;
  }

  /// If its use cannot be recorded, nothing would tell when it ends, and so it is freed.
  status_t give_back(allocations& taken, stream_t stream) {
    kept_allocation& used = taken.front();
    if (const status_t error = hipEventRecord(used.last_use, stream)) {
      static_cast<void>(hipEventDestroy(used.last_use));
      static_cast<void>(hipFree(used.memory));
      return error;
    }
    used.last_stream = stream;
    const std::scoped_lock lock(guard_);
    idle_.splice(idle_.begin(), taken);
    return success;
  }

  static scratch_cache& instance() {
    static auto* const only = new scratch_cache; // A static's destructor may call an algorithm.
    return *only;
  }

private:
  allocations idle_;
  std::mutex guard_;
};

/// A graph needs memory of its own. Before ROCm 5.6 a capture records no allocation.
template <class Run>
status_t with_captured_scratch(std::size_t bytes, stream_t stream, Run run) {
  int version = 0;
  if (const status_t error = hipRuntimeGetVersion(&version)) return error;
  if (version < 50600000) return hipErrorStreamCaptureUnsupported;
  void* memory = nullptr;
  if (const status_t error = hipMallocAsync(&memory, bytes, stream)) return error;
  const status_t ran = run(memory);
  const status_t freed = hipFreeAsync(memory, stream);
  return ran != success ? ran : freed;
}

template <class Run>
status_t with_scratch(std::size_t bytes, stream_t stream, Run run) {
  auto capture = hipStreamCaptureStatusNone;
  if (const status_t error = hipStreamIsCapturing(stream, &capture)) return error;
  if (capture != hipStreamCaptureStatusNone)
    return backend::with_captured_scratch(bytes, stream, run);

  scratch_cache& cache = scratch_cache::instance();
  scratch_cache::allocations taken;
  if (const status_t error = cache.take(taken, bytes, stream)) return error;
  const status_t ran = run(taken.front().memory);
  const status_t returned = cache.give_back(taken, stream);
  return ran != success ? ran : returned;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
