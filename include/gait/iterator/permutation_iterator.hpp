#pragma once

#include "detail/adaptor.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// `it[i]` is `values[indices[i]]`: a gather when read, a scatter when written. `base()` is the
/// iterator over the indices, which alone decides comparisons and distances.
///
///     auto picked = gait::make_permutation_iterator(values, indices);
///     std::copy(picked, picked + index_count, out);
template <class Values, class Indices>
class permutation_iterator
    : public detail::adaptor<permutation_iterator<Values, Indices>, Indices,
                             detail::value_t<Values>, detail::reference_t<Values>,
                             detail::common_category_t<Indices, Values>> {
public:
  permutation_iterator() = default;
  /// The indices are not checked.
  GAIT_HOST_DEVICE constexpr permutation_iterator(Values values, Indices indices)
      : permutation_iterator::adaptor(indices), values_(values) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class OtherValues, class OtherIndices, detail::require_twin<OtherValues, Values> = 0,
            detail::require_twin<OtherIndices, Indices> = 0>
  GAIT_HOST_DEVICE constexpr permutation_iterator(
      const permutation_iterator<OtherValues, OtherIndices>& other)
      : permutation_iterator(other.values(), other.base()) {}

  /// The iterator that the indices count from.
  GAIT_HOST_DEVICE constexpr const Values& values() const { return values_; }

private:
  friend iterator_access;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(
        detail::is_random_access<Values>,
        "The values of a gait::permutation_iterator must be a random-access iterator or a "
        "pointer. For a container, pass its begin().");
    static_assert(detail::is_multipass<Indices>,
                  "The indices of a gait::permutation_iterator must be a forward iterator or a "
                  "pointer. For a container, pass its begin().");
    static_assert(std::is_integral_v<detail::value_t<Indices>>,
                  "The indices of a gait::permutation_iterator must be integers.");
  }

  GAIT_HOST_DEVICE constexpr detail::reference_t<Values> dereference() const {
    const detail::value_t<Indices> index = *this->base();
    return *detail::advanced(values_, static_cast<std::int64_t>(index));
  }

  Values values_{};
};

template <class Values, class Indices>
GAIT_DETAIL_GUIDE permutation_iterator(Values, Indices) -> permutation_iterator<Values, Indices>;

namespace no_adl {

/// Makes a `permutation_iterator`.
template <class Values, class Indices>
GAIT_HOST_DEVICE constexpr permutation_iterator<Values, Indices>
make_permutation_iterator(Values values, Indices indices) {
  return {values, indices};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
