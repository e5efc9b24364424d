#pragma once

#include "../iterator/strided_iterator.hpp"
#include "../tile.hpp"

namespace gait {
namespace compat {

/// The Lift library's strided iterator, completed to a random-access one.
template <class T, std::uint32_t Stride, class Index = std::uint64_t>
class strided_iterator
    : public iterator_facade<strided_iterator<T, Stride, Index>, std::remove_cv_t<T>, T&> {
public:
  /// The type of an item's number.
  using size_type = Index;

  ///@{
  /// As in Lift, these describe the memory beneath, and have no stride.
  using iterator = T*;
  using const_iterator = const T*;
  using const_reference = const T&;
  using const_pointer = const T*;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  ///@}

  strided_iterator() = default;
  /// Item `i` is `first[i * Stride]`.
  GAIT_HOST_DEVICE constexpr strided_iterator(T* first) : m_vec(first) {}

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other*, T*> = 0>
  GAIT_HOST_DEVICE constexpr strided_iterator(const strided_iterator<Other, Stride, Index>& other)
      : m_vec(other.m_vec), index_(other.index_) {}

  /// gait's own iterator to the current item.
  GAIT_HOST_DEVICE constexpr gait::strided_iterator<T*, Stride> base() const {
    return gait::make_strided_iterator<Stride>(m_vec) + index_;
  }

  /// How many `T`s item `n` lies from item 0.
  GAIT_HOST_DEVICE constexpr Index offset(Index n) const {
    return static_cast<Index>(n * static_cast<Index>(Stride));
  }

  /// `(*this)[n]`. It checks no bounds.
  GAIT_HOST_DEVICE constexpr T& at(Index n) const { return (*this)[static_cast<std::int64_t>(n)]; }

  /// The pointer that it was made from. Moving the iterator leaves this as it is.
  T* m_vec = nullptr;

private:
  friend iterator_access;
  template <class, std::uint32_t, class>
  friend class strided_iterator;

  GAIT_HOST_DEVICE constexpr T& dereference() const { return *base(); }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const strided_iterator& other) const {
    return other.base() - base();
  }

  std::int64_t index_ = 0;
};

} // namespace compat

/// Gives it wide tiles.
template <class T, std::uint32_t Stride, class Index>
struct tile_traits<compat::strided_iterator<T, Stride, Index>> {
  /// The iterator that tiles go through.
  GAIT_HOST_DEVICE static auto unwrap(const compat::strided_iterator<T, Stride, Index>& it) {
    return it.base();
  }
};

} // namespace gait
