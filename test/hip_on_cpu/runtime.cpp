// The stand-in's host calls: errors, memory and textures.

#include "hip_on_cpu.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <map>
#include <string>
#include <utility>

struct __hip_texture {
  const char* first;
  std::size_t texel_bytes;
  std::size_t texels;
};

struct ihipEvent_t {
  int owner;
  hipStream_t stream = nullptr; ///< Of its last record.
};

namespace hip_on_cpu {
namespace {

constexpr std::size_t allocation_alignment = 256;

hipError_t last_error = hipSuccess;
hipStreamCaptureMode capture_mode = hipStreamCaptureModeGlobal;
std::int64_t failing_call = -1;
std::uint32_t last_number = 0;

struct allocation {
  void* first;
  std::size_t bytes;
  int owner;
  std::uint32_t number;

  std::size_t bytes_from(const void* address) const {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(first);
    return offset < bytes ? bytes - offset : 0;
  }
};

std::map<const void*, allocation> allocations;
std::list<ihipEvent_t> events;

/// Runs a call that can be made to fail, and records its error. Before ROCm 7, a success clears it.
template <class Call>
hipError_t attempt(Call call) {
  const hipError_t result = counts.calls++ == failing_call ? hipErrorUnknown : call();
  if (result != hipSuccess || rocm() < 7) last_error = result;
  return result;
}

hipError_t attempt() {
  return attempt([] { return hipSuccess; });
}

bool capture_forbids() {
  return device.another_stream_captures && capture_mode != hipStreamCaptureModeRelaxed;
}

const allocation* allocation_at(const void* address) {
  const auto after = allocations.upper_bound(address);
  if (after == allocations.begin()) return nullptr;
  const allocation& before = std::prev(after)->second;
  return before.bytes_from(address) > 0 ? &before : nullptr;
}

} // namespace

int rocm() {
  static const char* const setting = std::getenv("HIP_ON_CPU_ROCM");
  static const int release = setting != nullptr ? std::stoi(setting) : 5;
  return release;
}

hipError_t describe_device(hipDeviceProp_t& properties, int wave_size) {
  properties = {};
  properties.warpSize = wave_size;
  std::strcpy(properties.name, "HIP on the CPU");
  std::strcpy(properties.gcnArchName, device.is_gfx12   ? "gfx1201"
                                      : wave_size == 64 ? "gfx90a"
                                                        : "gfx1030");
  properties.maxTexture1DLinear = 16 * device.max_texels;
  properties.textureAlignment = static_cast<std::size_t>(device.texture_alignment);
  return attempt();
}

void die(const char* reason) {
  std::fprintf(stderr, "hip_on_cpu: %s\n", reason);
  std::abort();
}

void fail_call(std::int64_t calls_before) {
  failing_call = calls_before < 0 ? -1 : counts.calls + calls_before;
}

hipError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t /*stream*/,
                  int wave_size, const std::function<void()>& kernel) {
  return attempt([&] {
    const unsigned block_size = block.x * block.y * block.z;
    const bool fits = block_size > 0 && block_size <= 1024 && grid.x > 0 && grid.y > 0 &&
                      grid.z > 0 && std::uint64_t{grid.x} * block.x <= UINT32_MAX &&
                      shared_bytes <= static_cast<std::size_t>(device.shared_bytes);
    if (!fits) return hipErrorInvalidConfiguration;
    const std::int64_t blocks = std::int64_t{grid.x} * grid.y * grid.z;
    counts.blocks += blocks;
    counts.shared_bytes += blocks * static_cast<std::int64_t>(shared_bytes);
    run_grid(grid, block, shared_bytes, wave_size, kernel);
    return hipSuccess;
  });
}

int blocks_together(std::size_t shared_bytes) {
  return device.shared_bytes / std::max(static_cast<int>(shared_bytes), device.shared_bytes / 8);
}

hipError_t launch_together(dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                           int wave_size, const std::function<void()>& kernel) {
  const auto most = static_cast<unsigned>(blocks_together(shared_bytes) * device.multiprocessors);
  if (!device.can_cooperate || grid.x > most) return hipErrorInvalidConfiguration;
  if (device.this_stream_captures) die("a capture may not record a cooperative launch");
  const unsigned usual = std::exchange(device.resident_blocks, grid.x);
  const hipError_t error = launch(grid, block, shared_bytes, stream, wave_size, kernel);
  device.resident_blocks = usual;
  return error;
}

void fetch(hipTextureObject_t texture, int index, void* texel, std::size_t bytes) {
  if (device.is_gfx12) die("a texture fetch on gfx12 gives a wrong result");
  if (bytes != texture->texel_bytes) die("a texture fetch has the wrong texel size");
  if (static_cast<std::size_t>(index) >= texture->texels) die("a texture fetch is out of range");
  std::memcpy(texel, texture->first + static_cast<std::size_t>(index) * bytes, bytes);
  ++counts.fetches;
}

} // namespace hip_on_cpu

using namespace hip_on_cpu;

const char* hipGetErrorString(hipError_t error) {
  return error == hipErrorInvalidValue ? "invalid value" : "error in the HIP stand-in";
}

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }

hipError_t hipRuntimeGetVersion(int* version) {
  *version = rocm() * 10'000'000 + 200'000;
  return attempt();
}

hipError_t hipDeviceReset() {
  events.remove_if([](const ihipEvent_t& event) { return event.owner == device.current; });
  for (auto next = allocations.begin(); next != allocations.end();) {
    allocation& memory = next++->second;
    if (memory.owner != device.current) continue;
    memory.number = ++last_number;
    if (!device.reuses_addresses) static_cast<void>(hipFree(memory.first));
  }
  return attempt();
}

hipError_t hipDeviceSynchronize() {
  ++counts.synchronizations;
  return attempt();
}

hipError_t hipStreamSynchronize(hipStream_t /*stream*/) { return hipDeviceSynchronize(); }

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  std::swap(*mode, capture_mode);
  return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t /*stream*/, hipStreamCaptureStatus* status) {
  *status = device.this_stream_captures ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
  return attempt();
}

hipError_t hipGetDeviceCount(int* count) {
  *count = 1;
  return attempt();
}

hipError_t hipGetDevice(int* current) {
  *current = device.current;
  return attempt();
}

hipError_t hipSetDevice(int current) {
  return attempt([&] {
    device.current = current;
    return hipSuccess;
  });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  return stream != nullptr ? stream->device : device.current;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int asked) {
  last_asked = asked;
  return attempt([&] {
    switch (attribute) {
    case hipDeviceAttributeCooperativeLaunch:
      *value = device.can_cooperate ? 1 : 0;
      break;
    case hipDeviceAttributeImageSupport:
      *value = device.has_texture_unit ? 1 : 0;
      break;
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
      *value = device.shared_bytes;
      break;
    case hipDeviceAttributeMaxTexture1DLinear:
      if (rocm() < 6) return hipErrorInvalidValue;
      *value = 16 * device.max_texels;
      break;
    case hipDeviceAttributeMultiprocessorCount:
      *value = device.multiprocessors;
      break;
    case hipDeviceAttributePageableMemoryAccess:
      *value = device.reads_pageable_memory ? 1 : 0;
      break;
    }
    return hipSuccess;
  });
}

hipError_t hipDeviceCanAccessPeer(int* can, int from, int peer) {
  *can = from != peer && device.reaches_its_peer ? 1 : 0;
  return attempt();
}

hipError_t hipMalloc(void** memory, std::size_t bytes) {
  return attempt([&] {
    if (capture_forbids()) return hipErrorStreamCaptureUnsupported;
    // Exactly `bytes`, so that ASan sees the first byte too many.
    if (posix_memalign(memory, allocation_alignment, bytes) != 0) return hipErrorOutOfMemory;
    allocations[*memory] = {*memory, bytes, device.current, ++last_number};
    last_allocated_on = device.current;
    ++counts.allocations;
    ++counts.live_allocations;
    return hipSuccess;
  });
}

hipError_t hipFree(void* memory) {
  if (allocations.erase(memory) == 0) {
    return attempt([&] { return memory == nullptr ? hipSuccess : hipErrorInvalidValue; });
  }
  std::free(memory);
  --counts.live_allocations;
  return attempt();
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned /*flags*/) {
  return attempt([&] {
    *event = &events.emplace_back(ihipEvent_t{device.current});
    return hipSuccess;
  });
}

hipError_t hipEventDestroy(hipEvent_t event) {
  events.remove_if([&](const ihipEvent_t& each) { return &each == event; });
  return attempt();
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return attempt([&] {
    if (event->owner != hipGetStreamDeviceId(stream)) return hipErrorInvalidHandle;
    event->stream = stream;
    return hipSuccess;
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  if (event->stream != nullptr && event->stream->is_busy) return hipErrorNotReady;
  return attempt([] { return capture_forbids() ? hipErrorStreamCaptureUnsupported : hipSuccess; });
}

hipError_t hipStreamWaitEvent(hipStream_t /*stream*/, hipEvent_t /*event*/, unsigned /*flags*/) {
  ++counts.event_waits;
  return attempt();
}

hipError_t hipMallocAsync(void** memory, std::size_t bytes, hipStream_t /*stream*/) {
  ++counts.pool_allocations;
  return hipMalloc(memory, bytes);
}

hipError_t hipFreeAsync(void* memory, hipStream_t /*stream*/) { return hipFree(memory); }

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                        int /*threads*/, std::size_t shared_bytes) {
  return attempt([&] {
    *blocks = blocks_together(shared_bytes);
    return hipSuccess;
  });
}

hipError_t hipMemset(void* memory, int value, std::size_t bytes) {
  return attempt([&] {
    std::memset(memory, value, bytes);
    return hipSuccess;
  });
}

hipError_t hipMemsetAsync(void* memory, int value, std::size_t bytes, hipStream_t /*stream*/) {
  return hipMemset(memory, value, bytes);
}

hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind /*kind*/,
                          hipStream_t /*stream*/) {
  return attempt([&] {
    std::memcpy(to, from, bytes);
    return hipSuccess;
  });
}

hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  ++counts.synchronizations;
  return hipMemcpyAsync(to, from, bytes, kind, stream);
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyWithStream(to, from, bytes, kind, nullptr);
}

hipError_t hipPointerGetAttribute(void* value, hipPointer_attribute /*attribute*/,
                                  hipDeviceptr_t address) {
  return attempt([&] {
    const allocation* const found = allocation_at(address);
    const std::uint32_t number = found != nullptr ? found->number : 0;
    std::memcpy(value, &number, sizeof number);
    return found != nullptr ? hipSuccess : hipErrorInvalidValue;
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  return attempt([&] {
    *attributes = {};
    const allocation* const found = allocation_at(address);
    if (found == nullptr) return rocm() < 6 ? hipErrorInvalidValue : hipSuccess;
    attributes->device = found->owner;
    attributes->devicePointer = const_cast<void*>(address);
    return hipSuccess;
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* first, std::size_t* bytes,
                                 hipDeviceptr_t address) {
  return attempt([&] {
    const allocation* const found = allocation_at(address);
    if (found == nullptr) return hipErrorNotFound;
    *first = found->first;
    *bytes = found->bytes;
    return hipSuccess;
  });
}

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* /*sampling*/, const void* /*view*/) {
  return attempt([&] {
    if (!device.has_texture_unit) return hipErrorNotSupported;
    const auto& range = resource->res.linear;
    const auto address = reinterpret_cast<std::uintptr_t>(range.devPtr);
    const std::size_t texels = range.sizeInBytes / range.desc.bytes;
    if (resource->resType != hipResourceTypeLinear ||
        address % static_cast<std::uintptr_t>(device.texture_alignment) != 0 || texels == 0 ||
        texels >= static_cast<std::size_t>(device.max_texels)) {
      return hipErrorInvalidValue;
    }
    const allocation* const found = allocation_at(range.devPtr);
    if (found == nullptr || found->bytes_from(range.devPtr) < range.sizeInBytes) {
      die("the runtime crashes on a texture that is not within one allocation");
    }
    *texture = new __hip_texture{static_cast<const char*>(range.devPtr), range.desc.bytes, texels};
    ++counts.live_textures;
    return hipSuccess;
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  if (texture != nullptr) --counts.live_textures;
  delete texture;
  return attempt();
}
