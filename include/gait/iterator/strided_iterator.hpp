#pragma once

#include "facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// The `Stride` of a `strided_iterator` whose stride is given at run time. It is not `INT64_MIN`,
/// which nvcc spells in a kernel's host stub as a literal that the host compiler warns of.
inline constexpr std::int64_t dynamic_stride = -INT64_MAX;

namespace detail {

// `Owner` keeps the empty holders of nested adaptors distinct types, which need no padding.
template <std::int64_t Stride, class Owner>
struct stride_holder {
  stride_holder() = default;
  GAIT_HOST_DEVICE constexpr explicit stride_holder(std::int64_t /*stride*/) {}
  GAIT_HOST_DEVICE static constexpr std::int64_t stride() { return Stride; }
};

template <class Owner>
struct stride_holder<dynamic_stride, Owner> {
  stride_holder() = default;
  GAIT_HOST_DEVICE constexpr explicit stride_holder(std::int64_t stride) : stride_(stride) {}
  GAIT_HOST_DEVICE constexpr std::int64_t stride() const { return stride_; }

private:
  std::int64_t stride_ = 1;
};

} // namespace detail

/// `it[i]` is `first[i * stride]`. The stride may be negative or zero. It keeps `first` and an
/// index, so the end of a column forms no pointer outside the array. Two iterators with one stride
/// compare and subtract if they are a whole number of strides apart.
///
///     auto column = gait::make_strided_iterator(matrix + 2, columns);
///     auto green = gait::make_strided_iterator<3>(rgb + 1);
template <class It, std::int64_t Stride = dynamic_stride>
class strided_iterator : public iterator_facade<strided_iterator<It, Stride>, detail::value_t<It>,
                                                detail::reference_t<It>, detail::category_t<It>>,
                         private detail::stride_holder<Stride, strided_iterator<It, Stride>> {
  using holder = detail::stride_holder<Stride, strided_iterator>;

public:
  strided_iterator() = default;

  /// For a constant `Stride`.
  template <std::int64_t S = Stride, detail::require<S != dynamic_stride> = 0>
  GAIT_HOST_DEVICE constexpr explicit strided_iterator(It first) : first_(first) {
    check_arguments();
  }

  /// For a stride that is known at run time.
  template <std::int64_t S = Stride, detail::require<S == dynamic_stride> = 0>
  GAIT_HOST_DEVICE constexpr strided_iterator(It first, std::int64_t step)
      : holder(step), first_(first) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr strided_iterator(const strided_iterator<Other, Stride>& other)
      : holder(other.stride()), first_(other.first_), index_(other.index_) {}

  using holder::stride;

  /// The base at the current item. At the end of a column that may lie outside the array.
  GAIT_HOST_DEVICE constexpr It base() const { return detail::advanced(first_, index_ * stride()); }

private:
  friend iterator_access;
  template <class, std::int64_t>
  friend class strided_iterator;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_random_access<It>,
                  "The base of a gait::strided_iterator must be a random-access iterator or a "
                  "pointer. For a container, pass its begin().");
  }

  GAIT_HOST_DEVICE constexpr detail::reference_t<It> dereference() const { return *base(); }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }

  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const strided_iterator& other) const {
    // Copies of one iterator, the usual case, need no division.
    const std::int64_t apart = detail::items_between(first_, other.first_);
    const std::int64_t step = stride();
    return other.index_ - index_ + (apart == 0 || step == 0 ? 0 : apart / step);
  }

  It first_{};
  std::int64_t index_ = 0;
};

template <class It>
GAIT_DETAIL_GUIDE strided_iterator(It, std::int64_t) -> strided_iterator<It>;

namespace no_adl {

/// Makes a `strided_iterator` whose stride is known at run time.
template <class It>
GAIT_HOST_DEVICE constexpr strided_iterator<It> make_strided_iterator(It first,
                                                                      std::int64_t stride) {
  return {first, stride};
}

/// Makes a `strided_iterator` with a constant `Stride`.
template <std::int64_t Stride, class It>
GAIT_HOST_DEVICE constexpr strided_iterator<It, Stride> make_strided_iterator(It first) {
  return strided_iterator<It, Stride>(first);
}

/// How many of `count` items a stride visits, from the first or, if negative, from the last:
/// (10, 3) gives 4. A stride of zero visits one. It is 0 unless `count` is positive.
GAIT_HOST_DEVICE constexpr std::int64_t strided_size(std::int64_t count, std::int64_t stride) {
  if (count <= 0) return 0;
  if (stride == 0) return 1;
  const std::int64_t steps = (count - 1) / stride;
  return 1 + (steps < 0 ? -steps : steps);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
