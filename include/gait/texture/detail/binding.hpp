#pragma once

#include "../../backend/texture.hpp"
#include "view.hpp"

#include <initializer_list>

#if GAIT_HAS_GPU
namespace gait::detail {

/// What the host does with a view: makes its handles, and destroys them.
struct texture_binding : texture_view {
  /// Binds `count` items to an empty binding, which stays empty on failure.
  template <class T>
  status_t bind(const T* first, std::int64_t count) {
    if (count < 0 || count > INT64_MAX / bytes_of<T>) return invalid_value;
    if (count == 0) return success;
    const auto bytes = static_cast<std::size_t>(count) * sizeof(T);
    auto reach = backend::reach::none;
    if (const auto error = check_range(first, bytes, reach)) return error;
    if (reach == backend::reach::loads_only) return success;
    return create<texel_bytes<T>>(reinterpret_cast<const unsigned char*>(first), bytes);
  }

  /// For a range of unknown length, which only plain loads can read.
  template <class T>
  status_t bind_unsized(const T* first) {
    auto reach = backend::reach::none;
    return check_range(first, sizeof(T), reach);
  }

  /// Destroys the handles, and returns the first error.
  status_t release() {
    status_t status = success;
    for (backend::texture_handle handle : {items, words}) {
      if (handle == backend::texture_handle{}) continue;
      const status_t destroyed = backend::destroy_texture(handle);
      if (status == success) status = destroyed;
    }
    *this = {};
    return status;
  }

private:
  template <class T>
  static status_t check_range(const T* first, std::size_t bytes, backend::reach& reach) {
    const auto address = reinterpret_cast<std::uintptr_t>(first);
    if (first == nullptr || address % alignof(T) != 0) return invalid_value;
    reach = backend::reach::textures;
    for (const auto end : {address, address + bytes - 1}) {
      auto here = backend::reach::none;
      if (const auto error = backend::query_reach(reinterpret_cast<const void*>(end), here)) {
        return error;
      }
      reach = lesser(reach, here);
    }
    return reach == backend::reach::none ? invalid_value : success;
  }

  template <int TexelBytes>
  status_t create(const unsigned char* first, std::size_t bytes) {
    backend::texture_limits narrow;
    backend::texture_limits wide;
    if (const auto error = backend::query_texture_limits<TexelBytes>(narrow)) return error;
    if (const auto error = backend::query_texture_limits<max_word_bytes>(wide)) return error;

    // A texture starts on a boundary, so it takes in some bytes before the range, never read.
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(first) % narrow.alignment;
    const std::size_t item_texels = (lead + bytes) / TexelBytes;
    const std::size_t word_texels = (lead + bytes) / max_word_bytes;
    if (item_texels > lesser<std::size_t>(narrow.max_texels, INT32_MAX) ||
        word_texels > wide.max_texels) {
      return success;
    }

    const unsigned char* start = first - lead;
    backend::texture_handle handle{};
    if (const auto error = backend::create_texture<TexelBytes>(handle, start, item_texels)) {
      return error;
    }
    first_texel = start;
    items = handle;
    if (word_texels == 0 || items == backend::texture_handle{}) return success;

    if (const auto error = backend::create_texture<max_word_bytes>(handle, start, word_texels)) {
      static_cast<void>(release());
      return error;
    }
    words = handle;
    return success;
  }
};

} // namespace gait::detail
#endif
