#pragma once

#include "kernel.hpp"
#include "word.hpp"

namespace gait::detail::backend {

template <int Bytes>
using texel_t = std::conditional_t<Bytes == 16, uint4,
                                   std::conditional_t<Bytes == 8, uint2, unsigned_t<Bytes>>>;

/// What the current device can do with an address.
enum class reach { none, loads_only, textures };

struct texture_limits {
  std::size_t alignment = 1;  ///< In bytes, of the first texel.
  std::size_t max_texels = 0; ///< Zero if the device has no texture unit.
};

} // namespace gait::detail::backend
