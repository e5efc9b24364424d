#pragma once

#include "detail/concat_shape.hpp"
#include "detail/value_proxy.hpp"
#include "discard_iterator.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

template <class It>
inline constexpr bool gives_items = std::is_convertible_v<reference_t<It>, value_t<It>> &&
                                    !std::is_same_v<reference_t<It>, discarded>;

/// An item of one of two iterators.
template <class A, class B>
struct either_place {
  GAIT_HOST_DEVICE constexpr value_t<A> read() const {
    if (is_first) return *a;
    return *b;
  }

  template <class T>
  GAIT_HOST_DEVICE constexpr void write(const T& item) const {
    if (is_first) return detail::assign(*a, item);
    detail::assign(*b, item);
  }

  A a;
  B b;
  bool is_first;
};

/// What `*it` is if a part can only be written to.
template <class A, class B>
struct either_output {
  template <class T, require<std::is_assignable_v<reference_t<A>, const T&> &&
                             std::is_assignable_v<reference_t<B>, const T&>> = 0>
  GAIT_HOST_DEVICE constexpr const either_output& operator=(const T& item) const {
    place.write(item);
    return *this;
  }

  either_place<A, B> place;
};

template <class A, class B>
struct concat_traits {
  using value = value_t<std::conditional_t<gives_items<B> && !gives_items<A>, B, A>>;
  static constexpr bool is_readable = gives_items<A> && gives_items<B>;
  static constexpr bool has_one_reference = std::is_same_v<reference_t<A>, reference_t<B>>;

  template <class It>
  static constexpr bool takes_values =
      std::is_assignable_v<reference_t<It>, std::add_lvalue_reference_t<const value>>;
  static constexpr bool is_writable = takes_values<A> && takes_values<B>;

  using reference = std::conditional_t<
      has_one_reference, reference_t<A>,
      std::conditional_t<!is_readable, either_output<A, B>,
                         std::conditional_t<is_writable, value_proxy<value, either_place<A, B>>,
                                            computed_t<value>>>>;
};

} // namespace detail

/// Rows that have `a_width` items of `a`, and then `b_width` of `b`, as one flat range. It can be
/// written if both parts can, and then splits rows. One row of it joins two ranges.
///
///     auto pairs = gait::make_concat_iterator(u, 1, v, 1);       // u[0], v[0], u[1], v[1], ...
///     std::copy(interleaved, interleaved + 2 * count, pairs);
template <class A, class B>
class concat_iterator
    : public iterator_facade<concat_iterator<A, B>, typename detail::concat_traits<A, B>::value,
                             typename detail::concat_traits<A, B>::reference,
                             detail::common_category_t<A, B>> {
  using traits = detail::concat_traits<A, B>;

public:
  concat_iterator() = default;
  /// A width may be 0, but not both. The algorithms refuse a negative one.
  GAIT_HOST_DEVICE constexpr concat_iterator(A a, std::int64_t a_width, B b, std::int64_t b_width)
      : a_(a), b_(b), shape_(a_width, b_width) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class OtherA, class OtherB, detail::require_twin<OtherA, A> = 0,
            detail::require_twin<OtherB, B> = 0>
  GAIT_HOST_DEVICE constexpr concat_iterator(const concat_iterator<OtherA, OtherB>& other)
      : a_(other.a_), b_(other.b_), shape_(other.shape_), index_(other.index_) {}

private:
  friend iterator_access;
  friend detail::size_check;
  template <class, class>
  friend struct detail::lowering;
  template <class, class>
  friend class concat_iterator;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    constexpr bool are_iterators = detail::is_random_access<A> && detail::is_random_access<B>;
    static_assert(are_iterators, "The parts of a gait::concat_iterator must be random-access "
                                 "iterators or pointers. For a container, pass its begin().");
    static_assert(!are_iterators || !traits::is_readable ||
                      std::is_same_v<detail::value_t<A>, detail::value_t<B>>,
                  "The parts of a gait::concat_iterator must have items of one type. Convert one "
                  "with gait::make_transform_iterator or gait::make_transform_output_iterator.");
  }

  /// A part of width 0 may be empty.
  GAIT_HOST_DEVICE constexpr detail::sizes check_sizes() const {
    const auto of_part = [](detail::sizes found, std::int64_t width) {
      return found == detail::sizes::empty && width == 0 ? detail::sizes::valid : found;
    };
    if (shape_.width() < 0) return detail::sizes::invalid;
    return detail::lesser(
        detail::of_extent(shape_.width()),
        detail::lesser(of_part(detail::size_check::of(a_), shape_.first_width()),
                       of_part(detail::size_check::of(b_), shape_.width() - shape_.first_width())));
  }

  GAIT_HOST_DEVICE constexpr typename traits::reference dereference() const {
    GAIT_DETAIL_ASSERT(shape_.width() > 0, "The widths of a gait::concat_iterator must not be "
                                           "negative, nor both 0.");
    const detail::concat_spot at = shape_.locate(index_);
    const bool is_first = at.column < shape_.first_width();
    if constexpr (traits::has_one_reference || (traits::is_readable && !traits::is_writable)) {
      if (is_first) return *detail::advanced(a_, at.firsts);
      return *detail::advanced(b_, at.seconds);
    } else {
      return typename traits::reference{detail::either_place<A, B>{
          detail::advanced(a_, at.firsts), detail::advanced(b_, at.seconds), is_first}};
    }
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const concat_iterator& other) const {
    return other.index_ - index_;
  }

  A a_{};
  B b_{};
  detail::concat_shape shape_;
  std::int64_t index_ = 0;
};

template <class A, class B>
struct detail::has_sizes<concat_iterator<A, B>> : std::true_type {};

template <class A, class B>
GAIT_DETAIL_GUIDE concat_iterator(A, std::int64_t, B, std::int64_t) -> concat_iterator<A, B>;

namespace no_adl {

/// Makes a `concat_iterator`.
template <class A, class B>
GAIT_HOST_DEVICE constexpr concat_iterator<A, B> make_concat_iterator(A a, std::int64_t a_width,
                                                                      B b, std::int64_t b_width) {
  return {a, a_width, b, b_width};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
