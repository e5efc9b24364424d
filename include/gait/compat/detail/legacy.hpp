#pragma once

#include "../../iterator/detail/adaptor.hpp"
#include "../../tile.hpp"

#include <cstddef>
#include <ostream>

// The originals tell Thrust where they can run. They had Thrust at hand, as CUDA always does.
#if GAIT_BACKEND_CUDA || (GAIT_BACKEND_HIP && __has_include(<thrust/rocthrust_version.hpp>))
#include "../../thrust/detail/category.hpp"

#include <thrust/iterator/counting_iterator.h>

namespace gait::detail {
using legacy_any_category = category_t<THRUST_NS_QUALIFIER::counting_iterator<int>>;
using legacy_device_category = device_category;
} // namespace gait::detail
#else
namespace gait::detail {
using legacy_any_category = std::random_access_iterator_tag;
using legacy_device_category = std::random_access_iterator_tag;
} // namespace gait::detail
#endif

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

/// One of gait's iterators, with the member types of CUB's old ones.
template <class Derived, class Base, class Offset, class Reference = value_t<Base>>
class legacy_adaptor
    : public adaptor<Derived, Base, value_t<Base>, Reference, legacy_any_category, Offset> {
public:
  using self_type = Derived;
  using pointer = value_t<Base>*;

  legacy_adaptor() = default;
  GAIT_HOST_DEVICE constexpr explicit legacy_adaptor(const Base& it)
      : legacy_adaptor::adaptor(it) {}
};

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
