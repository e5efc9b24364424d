#pragma once

#include "../iterator/detail/adaptor.hpp"
#include "../iterator/strided_iterator.hpp"
#include "../tile.hpp"

namespace gait {
namespace compat {

/// The Lift library's strided iterator, completed to a random-access one.
template <class T, std::uint32_t Stride, class Index = std::uint64_t>
class strided_iterator : public detail::adaptor<strided_iterator<T, Stride, Index>,
                                                gait::strided_iterator<T*, Stride>> {
public:
  using size_type = Index;

  strided_iterator() = default;
  GAIT_HOST_DEVICE constexpr strided_iterator(T* first)
      : strided_iterator::adaptor(gait::strided_iterator<T*, Stride>(first)) {}

  /// How many `T`s item `n` lies from item 0.
  GAIT_HOST_DEVICE constexpr Index offset(Index n) const {
    return static_cast<Index>(n * static_cast<Index>(Stride));
  }

  /// `(*this)[n]`. It checks no bounds.
  GAIT_HOST_DEVICE constexpr T& at(Index n) const { return (*this)[static_cast<std::int64_t>(n)]; }
};

} // namespace compat

template <class T, std::uint32_t Stride, class Index>
struct tile_traits<compat::strided_iterator<T, Stride, Index>> : detail::unwrap_to_base {};

} // namespace gait
