#pragma once

#include "runtime.hpp"
#include "texel.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline status_t query_reach(const void* address, reach& result) {
  int device = 0;
  if (const auto error = hipGetDevice(&device)) return error;
  hipPointerAttribute_t attributes{};
  // ROCm 5 reports unregistered memory as an error.
  const auto lookup = forgive(hipPointerGetAttributes(&attributes, address), hipErrorInvalidValue);
  if (lookup != hipSuccess) return lookup;

  // The device pointer is that of the device that owns the memory, which may be another.
  const bool is_mapped = attributes.devicePointer == address;
  if (is_mapped && (attributes.device == device || attributes.hostPointer != nullptr)) {
    result = reach::textures;
    return success;
  }
  int readable = 0;
  const auto error =
      is_mapped ? hipDeviceCanAccessPeer(&readable, device, attributes.device)
                : hipDeviceGetAttribute(&readable, hipDeviceAttributePageableMemoryAccess, device);
  result = readable != 0 ? reach::loads_only : reach::none;
  return error;
}

template <int TexelBytes>
status_t query_texture_limits(texture_limits& limits) {
  int device = 0;
  int has_unit = 0;
  if (const auto error = hipGetDevice(&device)) return error;
  const auto asked = hipDeviceGetAttribute(&has_unit, hipDeviceAttributeImageSupport, device);
  if (asked != hipSuccess || has_unit == 0) return asked;

  // Before ROCm 6 the size is no attribute.
  hipDeviceProp_t properties{};
  if (const auto error = hipGetDeviceProperties(&properties, device)) return error;
  if (std::strncmp(properties.gcnArchName, "gfx12", 5) == 0) return success; // See read_texel.
  limits.alignment = greater<std::size_t>(properties.textureAlignment, max_word_bytes);
  // The size is in bytes of the widest texel, and is itself one too many.
  limits.max_texels =
      static_cast<std::size_t>(greater(properties.maxTexture1DLinear / max_word_bytes - 1, 0));
  return success;
}

/// Leaves `handle` null unless the texels lie in one allocation. The runtime crashes on any others.
template <int TexelBytes>
status_t create_texture(texture_handle& handle, const void* first, std::size_t texels) {
  hipDeviceptr_t base = nullptr;
  std::size_t size = 0;
  const auto lookup = hipMemGetAddressRange(&base, &size, const_cast<void*>(first));
  if (lookup != hipSuccess) return forgive(lookup, hipErrorNotFound);
  const auto offset =
      reinterpret_cast<std::uintptr_t>(first) - reinterpret_cast<std::uintptr_t>(base);
  if (offset > size || texels * TexelBytes > size - offset) return success;

  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void*>(first);
  resource.res.linear.desc = hipCreateChannelDesc<texel_t<TexelBytes>>();
  resource.res.linear.sizeInBytes = texels * TexelBytes;
  hipTextureDesc sampling{};
  sampling.readMode = hipReadModeElementType;
  return backend::beside_any_capture(
      [&] { return hipCreateTextureObject(&handle, &resource, &sampling, nullptr); });
}

inline status_t destroy_texture(texture_handle handle) {
  return backend::beside_any_capture([&] { return hipDestroyTextureObject(handle); });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
