#pragma once

// For the tests that only a real GPU can run.

#include "testing.hpp"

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

template <class T>
T item_at(const T* device_item) {
  T item{};
  gpu::copy_bytes(&item, device_item, sizeof item);
  return item;
}

} // namespace test
