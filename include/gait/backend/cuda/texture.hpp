#pragma once

#include "runtime.hpp"
#include "texel.hpp"

namespace gait::detail::backend {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

inline status_t query_reach(const void* address, reach& result) {
  cudaPointerAttributes attributes{};
  if (const auto error = cudaPointerGetAttributes(&attributes, address)) return to_status(error);
  if (attributes.type != cudaMemoryTypeUnregistered) {
    result = attributes.devicePointer == address ? reach::textures : reach::none;
    return success;
  }
  int device = 0;
  int pageable = 0;
  if (const auto error = cudaGetDevice(&device)) return to_status(error);
  const auto error = cudaDeviceGetAttribute(&pageable, cudaDevAttrPageableMemoryAccess, device);
  result = pageable != 0 ? reach::loads_only : reach::none;
  return to_status(error);
}

template <int TexelBytes>
status_t query_texture_limits(texture_limits& limits) {
  int device = 0;
  int alignment = 0;
  if (const auto error = cudaGetDevice(&device)) return to_status(error);
  if (const auto error = cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, device)) {
    return to_status(error);
  }
  limits.alignment = static_cast<std::size_t>(alignment);
  const auto format = cudaCreateChannelDesc<texel_t<TexelBytes>>();
  return to_status(cudaDeviceGetTexture1DLinearMaxWidth(&limits.max_texels, &format, device));
}

template <int TexelBytes>
status_t create_texture(texture_handle& handle, const void* first, std::size_t texels) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void*>(first);
  resource.res.linear.desc = cudaCreateChannelDesc<texel_t<TexelBytes>>();
  resource.res.linear.sizeInBytes = texels * TexelBytes;
  cudaTextureDesc sampling{};
  sampling.readMode = cudaReadModeElementType;
  return backend::beside_any_capture(
      [&] { return to_status(cudaCreateTextureObject(&handle, &resource, &sampling, nullptr)); });
}

inline status_t destroy_texture(texture_handle handle) {
  return backend::beside_any_capture([&] { return to_status(cudaDestroyTextureObject(handle)); });
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail::backend
