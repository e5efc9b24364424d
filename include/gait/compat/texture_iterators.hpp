#pragma once

#include "../texture/detail/binding.hpp"
#include "../texture/texture_iterator.hpp"
#include "detail/legacy.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace compat {

/// A texture iterator that binds itself. Copies share the binding, and one of them must unbind it.
template <class T, class Offset = std::ptrdiff_t>
class TexObjInputIterator
    : public iterator_facade<TexObjInputIterator<T, Offset>, std::remove_cv_t<T>,
                             std::remove_cv_t<T>, detail::legacy_device_category, Offset> {
  static_assert(
      detail::is_bitwise<T>,
      "A texture iterator reads its items as bytes, so their type must be trivially "
      "copyable, or marked with gait::is_bitwise_copyable. Read other types through a pointer.");

  using item = std::remove_cv_t<T>;
  static constexpr auto unknown_size = static_cast<std::size_t>(-1);

public:
  ///@{
  /// As in the vendors' class.
  using self_type = TexObjInputIterator;
  using pointer = T*;
  ///@}

  /// Binds `bytes` from `first`, and moves to the item `offset`. Without a size it reads the whole
  /// allocation, through read-only loads. It does not unbind what copies may still be using.
  status_t BindTexture(const volatile T* first, std::size_t bytes = unknown_size,
                       std::size_t offset = 0) {
    const auto* items = const_cast<const item*>(first);
    detail::texture_binding fresh;
    const auto count = static_cast<std::int64_t>(bytes / sizeof(T));
    if (const status_t error =
            bytes == unknown_size ? fresh.bind_unsized(items) : fresh.bind(items, count)) {
      return error;
    }
    first_ = items;
    offset_ = static_cast<std::int64_t>(offset);
    binding_ = fresh;
    return success;
  }

  /// Ends the binding, for every copy.
  status_t UnbindTexture() { return binding_.release(); }

  ///@{
  /// hipCUB's other names for the two.
  status_t bind_texture(const volatile T* first, std::size_t bytes = unknown_size,
                        std::size_t offset = 0) {
    return BindTexture(first, bytes, offset);
  }
  status_t unbind_texture() { return UnbindTexture(); }
  ///@}

  friend std::ostream& operator<<(std::ostream& out, const TexObjInputIterator& it) {
    return out << "cub::TexObjInputIterator( ptr=" << static_cast<const void*>(it.first_)
               << ", offset=" << it.offset_ << ", tex_obj=" << it.binding_.items << " )";
  }

private:
  friend iterator_access;
  friend tile_traits<TexObjInputIterator>;

  GAIT_HOST_DEVICE texture_iterator<item> here() const { return {first_ + offset_, binding_}; }
  GAIT_HOST_DEVICE item dereference() const { return *here(); }
  GAIT_HOST_DEVICE void advance(std::int64_t n) { offset_ += n; }
  GAIT_HOST_DEVICE std::int64_t distance_to(const TexObjInputIterator& other) const {
    return other.here() - here();
  }

  const item* first_ = nullptr;
  std::int64_t offset_ = 0;
  detail::texture_binding binding_;
};

/// The identifier once chose a texture reference. Each binding now has a texture object instead.
template <class T, int UniqueId, class Offset = std::ptrdiff_t>
using TexRefInputIterator = TexObjInputIterator<T, Offset>;

} // namespace compat

/// Gives it wide tiles.
template <class T, class Offset>
struct tile_traits<compat::TexObjInputIterator<T, Offset>> {
  /// The iterator that tiles go through.
  GAIT_HOST_DEVICE static auto unwrap(const compat::TexObjInputIterator<T, Offset>& it) {
    return it.here();
  }
};

} // namespace gait
#endif
