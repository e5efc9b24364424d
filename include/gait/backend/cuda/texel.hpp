#pragma once

#include "../texture_types.hpp"

namespace gait::detail::backend {

using texture_handle = cudaTextureObject_t;

/// Texel `index` of `handle` or, if that is null or this is the host, the same bytes by `address`.
template <int Bytes>
__host__ __device__ __forceinline__ word<Bytes> read_texel([[maybe_unused]] texture_handle handle,
                                                           [[maybe_unused]] int index,
                                                           const unsigned char* address) {
#if defined(__CUDA_ARCH__)
  using texel = texel_t<Bytes>;
  return detail::bit_cast<word<Bytes>>(handle != texture_handle{}
                                           ? tex1Dfetch<texel>(handle, index)
                                           : __ldg(reinterpret_cast<const texel*>(address)));
#else
  return read_word<Bytes>(address);
#endif
}

} // namespace gait::detail::backend
