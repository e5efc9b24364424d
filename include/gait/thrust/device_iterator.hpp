#pragma once

#include "../iterator/detail/adaptor.hpp"
#include "../tile/tile_traits.hpp"
#include "detail/category.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// `It`, marked so that Thrust runs on the device when it is given no policy. It is for iterators
/// that do not say so themselves: those over raw pointers, textures and counters.
///
///     auto first = gait::on_device(gait::make_strided_iterator<3>(device_floats));
///     float sum = thrust::reduce(first, first + count);
template <class It>
class device_iterator : public detail::adaptor<device_iterator<It>, It, detail::value_t<It>,
                                               detail::reference_t<It>, detail::device_category> {
public:
  device_iterator() = default;
  /// Marks `it`.
  GAIT_HOST_DEVICE constexpr explicit device_iterator(It it) : device_iterator::adaptor(it) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr device_iterator(const device_iterator<Other>& other)
      : device_iterator::adaptor(other.base()) {}

private:
  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_random_access<It>,
                  "gait::on_device needs a random-access iterator or a pointer.");
  }
};

namespace no_adl {

/// Makes a `device_iterator`.
template <class It>
GAIT_HOST_DEVICE constexpr device_iterator<It> on_device(It it) {
  return device_iterator<It>(it);
}

} // namespace no_adl

/// Its tiles are those of its base.
template <class It>
struct tile_traits<device_iterator<It>> {
  /// The iterator that tiles go through.
  GAIT_HOST_DEVICE static const It& unwrap(const device_iterator<It>& it) { return it.base(); }
};

} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
