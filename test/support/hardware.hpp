#pragma once

// For the tests that only a real GPU can run.

#include "testing.hpp"

// Where a capture records no allocation, gait refuses it.
#if GAIT_BACKEND_HIP && HIP_VERSION < 50600000
#define TEST_CAPTURES_ALLOCATIONS 0
#else
#define TEST_CAPTURES_ALLOCATIONS 1
#endif

namespace test {

using Hardware = needs_gpu;

// Tests of this suite take gigabytes or many runs, and are left out under compute-sanitizer.
using Huge = needs_gpu;

struct stream {
  stream() { gpu::check(GPU(StreamCreateWithFlags)(&handle, GPU(StreamNonBlocking))); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { static_cast<void>(GPU(StreamDestroy)(handle)); }
  gait::stream_t handle{};
};

/// Bytes for an index, whose period divides no power of two.
struct modulo_251 {
  GAIT_HOST_DEVICE u8 operator()(int64_t i) const { return static_cast<u8>(i % 251); }
};

template <class T>
T item_at(const T* device_item) {
  T item{};
  gpu::copy_bytes(&item, device_item, sizeof item);
  return item;
}

} // namespace test
