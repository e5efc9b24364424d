#pragma once

#include "../iterator/facade.hpp"
#include "../lowering/lowering.hpp"
#include "detail/view.hpp"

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
  /// For `texture::begin()`.
  GAIT_HOST_DEVICE texture_iterator(const T* item, const detail::texture_view& view)
      : item_(item), view_(view) {}

  /// The address of the current item.
  GAIT_HOST_DEVICE const T* base() const { return item_; }

private:
  friend iterator_access;
  friend struct detail::lowering<texture_iterator>;

  GAIT_HOST_DEVICE detail::computed_t<T> dereference() const {
    constexpr int texel = detail::texel_bytes<T>;
    const auto* address = reinterpret_cast<const unsigned char*>(item_);
    return detail::copy_bits<T>(
        detail::make_array<detail::word<texel>, detail::bytes_of<T> / texel>(
            [&](int i) { return view_.read<texel>(view_.items, address + i * texel); }));
  }

  GAIT_HOST_DEVICE void advance(std::int64_t n) { item_ += n; }
  GAIT_HOST_DEVICE std::int64_t distance_to(const texture_iterator& other) const {
    return other.item_ - item_;
  }

  const T* item_ = nullptr;
  detail::texture_view view_;
};

namespace detail {

struct texture_accessor {
  static constexpr bool may_read_late = true;

  GAIT_HOST_DEVICE static constexpr bool moves(int word_bytes) {
    return word_bytes == max_word_bytes;
  }

  template <int Bytes>
  GAIT_HOST_DEVICE GAIT_DETAIL_INLINE word<Bytes> word_at(const unsigned char* address) const {
    return view.read<Bytes>(view.words, address);
  }

  template <class T>
  GAIT_HOST_DEVICE T item_at(const T* address) const {
    return *texture_iterator<T>(address, view);
  }

  texture_view view;
};

template <class T>
struct lowering<texture_iterator<T>> {
  template <use>
  GAIT_HOST_DEVICE static auto lower(const texture_iterator<T>& it) {
    return detail::consecutive(it.base(), texture_accessor{it.view_});
  }
};

} // namespace detail
} // namespace gait
#endif
