#pragma once

#include "../../backend/texel.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {

/// The widest texel on which every `T` starts and ends.
template <class T>
inline constexpr int texel_bytes = largest_unit(static_cast<std::int64_t>(alignof(T)));

/// A range bound twice over: in texels that suit single items, and in 16-byte ones for tiles.
/// Reads through a null handle are plain loads. It owns nothing: copies share the handles.
struct texture_view {
  const unsigned char* first_texel = nullptr;
  backend::texture_handle items{};
  backend::texture_handle words{};

  template <int Bytes>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE word<Bytes> read(backend::texture_handle handle,
                                                       const unsigned char* address) const {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(first_texel);
    return backend::read_texel<Bytes>(handle, static_cast<int>(offset / Bytes), address);
  }
};

} // namespace gait::detail
#endif
