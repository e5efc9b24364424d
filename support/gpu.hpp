#pragma once

// The little that a program needs of the runtime, spelled once for both vendors. The examples, the
// tests and the benchmark share it. With a host compiler, "device" memory is the host's.

#include <gait/config.hpp>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#if GAIT_HAS_GPU
#include <gait/backend/runtime.hpp>

/// The runtime's own name for something: `GPU(Malloc)` is `hipMalloc` or `cudaMalloc`.
#if GAIT_BACKEND_HIP || defined(__HIP_PLATFORM_NVIDIA__)
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif
#endif

namespace gpu {

#if GAIT_HAS_GPU

inline void check(gait::status_t status) {
  if (status != gait::success) throw std::runtime_error(GPU(GetErrorString)(status));
}

inline bool is_present() {
  int count = 0;
  return GPU(GetDeviceCount)(&count) == gait::success && count > 0;
}

inline std::string name() {
#if GAIT_BACKEND_HIP || defined(__HIP_PLATFORM_NVIDIA__)
  hipDeviceProp_t properties{};
#else
  cudaDeviceProp properties{};
#endif
  check(GPU(GetDeviceProperties)(&properties, 0));
  return properties.name;
}

inline void synchronize() { check(GPU(DeviceSynchronize)()); }

inline void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(GPU(Malloc)(&memory, bytes));
  return memory;
}

inline void release(void* memory) { static_cast<void>(GPU(Free)(memory)); }

inline void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) check(GPU(Memcpy)(to, from, bytes, GPU(MemcpyDefault)));
}

/// `kernel<<<grid, block>>>(args...)`, in a form that any C++ compiler can parse.
template <class... Params, class... Args>
void launch(void (*kernel)(Params...), dim3 grid, dim3 block, Args... args) {
#if GAIT_BACKEND_CUDA
  kernel<<<grid, block>>>(args...);
#else
  hipLaunchKernelGGL(kernel, grid, block, 0, nullptr, args...);
#endif
  check(GPU(GetLastError)());
}

template <class Body>
__global__ void for_each_kernel(std::int64_t count, Body body) {
  const std::int64_t threads = std::int64_t{gridDim.x} * blockDim.x;
  for (auto i = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += threads) {
    body(i);
  }
}

/// Calls `body(i)` on the device for each `i` below `count`, without waiting.
template <class Body>
void for_each(std::int64_t count, Body body) {
  const auto threads = static_cast<unsigned>(count < 128 ? count : 128);
  const auto blocks = static_cast<unsigned>(count < (1 << 20) ? (count + 127) / 128 : 8192);
  if (count > 0) launch(for_each_kernel<Body>, blocks, threads, count, body);
}

#else

inline bool is_present() { return true; }
inline void synchronize() {}

inline void* allocate(std::size_t bytes) { return ::operator new(bytes, std::align_val_t{256}); }
inline void release(void* memory) { ::operator delete(memory, std::align_val_t{256}); }

inline void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
}

template <class Body>
void for_each(std::int64_t count, Body body) {
  for (std::int64_t i = 0; i < count; ++i) body(i);
}

#endif

/// Device memory for exactly `size()` items.
template <class T>
class buffer {
public:
  explicit buffer(std::int64_t count) : count_(count), memory_(allocate(bytes()), release) {}

  explicit buffer(const std::vector<T>& items) : buffer(static_cast<std::int64_t>(items.size())) {
    copy_bytes(begin(), items.data(), bytes());
  }

  T* begin() const { return static_cast<T*>(memory_.get()); }
  T* end() const { return begin() + count_; }
  std::int64_t size() const { return count_; }
  std::size_t bytes() const { return static_cast<std::size_t>(count_) * sizeof(T); }

  /// Waits for the device, and fetches the items.
  std::vector<T> to_host() const {
    std::vector<T> items(static_cast<std::size_t>(count_));
    synchronize();
    copy_bytes(items.data(), begin(), bytes());
    return items;
  }

private:
  std::int64_t count_;
  std::unique_ptr<void, void (*)(void*)> memory_;
};

} // namespace gpu
