#pragma once

#include "runtime.hpp"
#include "texel.hpp"

namespace gait::detail::backend {

inline status_t query_attribute(int& value, hipDeviceAttribute_t attribute) {
  int device = 0;
  if (const auto error = hipGetDevice(&device)) return error;
  return hipDeviceGetAttribute(&value, attribute, device);
}

inline status_t query_reach(const void* address, reach& result) {
  hipPointerAttribute_t attributes{};
  const auto lookup = hipPointerGetAttributes(&attributes, address);
  if (lookup == hipErrorInvalidValue) {
    // ROCm 5 reports unregistered memory as an error, which must not linger for the next launch.
    static_cast<void>(hipGetLastError());
  } else if (lookup != hipSuccess) {
    return lookup;
  } else if (attributes.devicePointer != nullptr) {
    result = reach::textures;
    return success;
  }
  int pageable = 0;
  const auto error = query_attribute(pageable, hipDeviceAttributePageableMemoryAccess);
  result = pageable != 0 ? reach::loads_only : reach::none;
  return error;
}

template <int TexelBytes>
status_t query_texture_limits(texture_limits& limits) {
  int has_unit = 0;
  if (const auto error = query_attribute(has_unit, hipDeviceAttributeImageSupport)) return error;
  if (has_unit == 0) return success;

  int alignment = 0;
  int size = 0;
  if (const auto error = query_attribute(alignment, hipDeviceAttributeTextureAlignment)) {
    return error;
  }
  if (const auto error = query_attribute(size, hipDeviceAttributeMaxTexture1DLinear)) return error;
  limits.alignment = static_cast<std::size_t>(greater(alignment, max_word_bytes));
  // One figure stands for every texel size. Taking it as bytes of the widest texel is safe
  // whether the runtime means that or texels.
  limits.max_texels = static_cast<std::size_t>(greater(size / max_word_bytes - 1, 0));
  return success;
}

template <int TexelBytes>
status_t create_texture(texture_handle& handle, const void* first, std::size_t texels) {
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

} // namespace gait::detail::backend
