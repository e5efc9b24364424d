#pragma once

#include "../iterator/facade.hpp"
#include "../tile/detail/access.hpp"
#include "../tile/detail/read_span.hpp"
#include "detail/binding.hpp"

#if GAIT_HAS_GPU
namespace gait {

/// Reads the items of a `gait::texture`, which must outlive it. It is read-only, and cheap to copy.
/// On the host it reads the bound memory directly, which must then be managed or pinned.
///
///     __global__ void look_up(gait::texture_iterator<float> table, const int* keys, float* out) {
///       out[threadIdx.x] = table[keys[threadIdx.x]];
///     }
template <class T>
class texture_iterator : public iterator_facade<texture_iterator<T>, T, detail::computed_t<T>> {
public:
  texture_iterator() = default;
  GAIT_HOST_DEVICE texture_iterator(const T* item, const detail::texture_binding& binding)
      : item_(item), binding_(binding) {}

  /// The address of the current item.
  GAIT_HOST_DEVICE const T* base() const { return item_; }

private:
  friend iterator_access;
  friend struct detail::tile_access<texture_iterator>;

  GAIT_HOST_DEVICE detail::computed_t<T> dereference() const {
    constexpr int texel = detail::texel_bytes<T>;
    const auto* address = reinterpret_cast<const unsigned char*>(item_);
    return detail::bit_cast<T>(detail::make_array<detail::word<texel>, detail::bytes_of<T> / texel>(
        [&](int i) { return binding_.read<texel>(binding_.items, address + i * texel); }));
  }

  GAIT_HOST_DEVICE void advance(std::int64_t n) { item_ += n; }
  GAIT_HOST_DEVICE std::int64_t distance_to(const texture_iterator& other) const {
    return other.item_ - item_;
  }

  const T* item_ = nullptr;
  detail::texture_binding binding_;
};

namespace detail {

template <class T>
struct tile_access<texture_iterator<T>> : item_access<texture_iterator<T>> {
  static constexpr bool wide_loads = true;

  template <int N, std::int64_t Step>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE static auto fetch(const texture_iterator<T>& it, bool inner) {
    using memory = span<T, N, Step>;
    if constexpr (memory::is_wide && memory::word_bytes == max_word_bytes) {
      return pending_span<T, N, Step>(it.base(), inner, [&](const unsigned char* address) {
        return it.binding_.template read<max_word_bytes>(it.binding_.words, address);
      });
    } else {
      return item_access<texture_iterator<T>>::template fetch<N, Step>(it, inner);
    }
  }

  static const volatile void* origin(const texture_iterator<T>& it) { return it.base(); }
};

} // namespace detail
} // namespace gait
#endif
