// The stand-in's host calls: errors, memory and textures.

#include "hip_on_cpu.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>

struct __hip_texture {
  const char* first;
  std::size_t texel_bytes;
  std::size_t texels;
};

namespace hip_on_cpu {
namespace {

constexpr std::size_t allocation_alignment = 256;

hipError_t last_error = hipSuccess;
hipStreamCaptureMode capture_mode = hipStreamCaptureModeGlobal;
std::int64_t failing_call = -1;
std::map<std::uintptr_t, std::size_t> allocations;

/// Runs a call that can be made to fail, and records its error.
template <class Call>
hipError_t attempt(Call call) {
  const hipError_t result = counts.calls++ == failing_call ? hipErrorUnknown : call();
  if (result != hipSuccess) last_error = result;
  return result;
}

hipError_t attempt() {
  return attempt([] { return hipSuccess; });
}

bool capture_forbids() {
  return device.another_stream_captures && capture_mode != hipStreamCaptureModeRelaxed;
}

bool is_allocated(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  auto after = allocations.upper_bound(address);
  if (after == allocations.begin()) return false;
  const auto [first, bytes] = *--after;
  return address - first < bytes;
}

} // namespace

void die(const char* reason) {
  std::fprintf(stderr, "hip_on_cpu: %s\n", reason);
  std::abort();
}

void fail_call(std::int64_t calls_before) {
  failing_call = calls_before < 0 ? -1 : counts.calls + calls_before;
}

void launch(dim3 grid, dim3 block, hipStream_t /*stream*/, int wave_size,
            const std::function<void()>& kernel) {
  attempt([&] {
    const unsigned block_size = block.x * block.y * block.z;
    const bool fits = block_size > 0 && block_size <= 1024 && grid.x > 0 && grid.y > 0 &&
                      grid.z > 0 && std::uint64_t{grid.x} * block.x <= UINT32_MAX;
    if (!fits) return hipErrorInvalidConfiguration;
    run_grid(grid, block, wave_size, kernel);
    return hipSuccess;
  });
}

void fetch(hipTextureObject_t texture, int index, void* texel, std::size_t bytes) {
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

hipError_t hipDeviceSynchronize() {
  ++counts.synchronizations;
  return attempt();
}

hipError_t hipStreamSynchronize(hipStream_t /*stream*/) { return hipDeviceSynchronize(); }

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  std::swap(*mode, capture_mode);
  return hipSuccess;
}

hipError_t hipGetDeviceCount(int* count) {
  *count = 1;
  return attempt();
}

hipError_t hipGetDevice(int* current) {
  *current = 0;
  return attempt();
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int /*device*/) {
  return attempt([&] {
    switch (attribute) {
    case hipDeviceAttributeImageSupport:
      *value = device.has_texture_unit ? 1 : 0;
      break;
    case hipDeviceAttributeMaxTexture1DLinear:
      // The less safe of its two readings: bytes of 16-byte texels.
      *value = 16 * device.max_texels;
      break;
    case hipDeviceAttributePageableMemoryAccess:
      *value = device.reads_pageable_memory ? 1 : 0;
      break;
    case hipDeviceAttributeTextureAlignment:
      *value = device.texture_alignment;
      break;
    }
    return hipSuccess;
  });
}

hipError_t hipMalloc(void** memory, std::size_t bytes) {
  return attempt([&] {
    if (capture_forbids()) return hipErrorStreamCaptureUnsupported;
    // Exactly `bytes`, so that ASan sees the first byte too many.
    if (posix_memalign(memory, allocation_alignment, bytes) != 0) return hipErrorOutOfMemory;
    allocations[reinterpret_cast<std::uintptr_t>(*memory)] = bytes;
    ++counts.allocations;
    ++counts.live_allocations;
    return hipSuccess;
  });
}

hipError_t hipFree(void* memory) {
  if (allocations.erase(reinterpret_cast<std::uintptr_t>(memory)) == 0) {
    return attempt([&] { return memory == nullptr ? hipSuccess : hipErrorInvalidValue; });
  }
  std::free(memory);
  --counts.live_allocations;
  return attempt();
}

hipError_t hipMallocAsync(void** memory, std::size_t bytes, hipStream_t /*stream*/) {
  return hipMalloc(memory, bytes);
}

hipError_t hipFreeAsync(void* memory, hipStream_t /*stream*/) { return hipFree(memory); }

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

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  return attempt([&] {
    if (!is_allocated(address)) return hipErrorInvalidValue;
    attributes->devicePointer = const_cast<void*>(address);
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
    if (resource->resType != hipResourceTypeLinear || !is_allocated(range.devPtr) ||
        address % static_cast<std::uintptr_t>(device.texture_alignment) != 0 || texels == 0 ||
        texels >= static_cast<std::size_t>(device.max_texels)) {
      return hipErrorInvalidValue;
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
