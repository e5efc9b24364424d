#pragma once

#include "../texture_types.hpp"

namespace gait::detail::backend {

using texture_handle = hipTextureObject_t;

/// Texel `index` of `handle` or, if that is null or there is no texture unit, the same bytes by
/// `address`. Each architecture of a fat binary decides for itself. gfx12 has a unit, but rocPRIM
/// warns that HIP's fetches give wrong results there.
template <int Bytes>
__host__ __device__ __forceinline__ word<Bytes> read_texel([[maybe_unused]] texture_handle handle,
                                                           [[maybe_unused]] int index,
                                                           const unsigned char* address) {
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX12__) &&                                      \
    !(defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT)
  if (handle != texture_handle{}) {
    const auto texel = tex1Dfetch<texel_t<Bytes>>(handle, index);
    if constexpr (Bytes == 16) {
      return {{{texel.x, texel.y, texel.z, texel.w}}};
    } else if constexpr (Bytes == 8) {
      return {{{texel.x, texel.y}}};
    } else {
      return {{{texel}}};
    }
  }
#endif
  return read_word<Bytes>(address);
}

} // namespace gait::detail::backend
