#pragma once

#include "detail/layout_shape.hpp"
#include "detail/padded_shape.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// A border of one value, which `gait::fill(value)` makes: NumPy's "constant".
template <class T>
struct fill_border {
  /// Whether the border has a value of its own.
  static constexpr bool fills = true;

  /// Whether an axis of this extent can have a border of this width.
  GAIT_HOST_DEVICE static constexpr bool allows(std::int64_t /*width*/, std::int64_t /*extent*/) {
    return true;
  }
  /// The item that stands at place `i` of an axis, or -1 for the value.
  template <class Index>
  GAIT_HOST_DEVICE static constexpr Index place(Index i, Index extent) {
    return i >= 0 && i < extent ? i : -1;
  }

  T value; ///< What the border is filled with.
};

/// A border that repeats the nearest item: NumPy's "edge".
struct clamp {
  ///@{
  /// As in `fill_border`.
  static constexpr bool fills = false;

  GAIT_HOST_DEVICE static constexpr bool allows(std::int64_t /*width*/, std::int64_t extent) {
    return extent > 0;
  }
  template <class Index>
  GAIT_HOST_DEVICE static constexpr Index place(Index i, Index extent) {
    return detail::clamp<Index>(i, 0, extent - 1);
  }
  ///@}
};

/// A border that goes back the way it came, without repeating the edge: NumPy's "reflect".
struct mirror {
  ///@{
  /// As in `fill_border`.
  static constexpr bool fills = false;

  GAIT_HOST_DEVICE static constexpr bool allows(std::int64_t width, std::int64_t extent) {
    return width < extent;
  }
  template <class Index>
  GAIT_HOST_DEVICE static constexpr Index place(Index i, Index extent) {
    return detail::lesser(detail::magnitude(i), 2 * (extent - 1) - i);
  }
  ///@}
};

namespace detail {

template <class Border>
inline constexpr bool is_border =
    is_instance<fill_border, Border> || std::is_same_v<Border, gait::clamp> ||
    std::is_same_v<Border, mirror>;

} // namespace detail

/// A dense tensor of these `extents`, with so many more items `before` and `after` it on each axis,
/// as one flat range. The border is `gait::fill(value)`, `gait::clamp{}` or `gait::mirror{}`. It is
/// read-only.
///
///     auto framed = gait::make_padded_iterator(image, {480, 640}, {1, 1}, {1, 1}, gait::fill(0));
///     std::copy(framed, framed + framed.size(), out); // 482 rows of 642.
template <class It, class Border, std::int64_t Rank>
class padded_iterator
    : public iterator_facade<padded_iterator<It, Border, Rank>, detail::value_t<It>,
                             detail::computed_t<detail::value_t<It>>, detail::category_t<It>> {
  using numbers = array<std::int64_t, int{Rank}>;
  using item = detail::value_t<It>;
  using rule = std::conditional_t<detail::is_border<Border>, Border, mirror>;

public:
  padded_iterator() = default;
  /// The algorithms refuse a negative size, and a border that has too few items to take.
  GAIT_HOST_DEVICE constexpr padded_iterator(It first, const numbers& extents,
                                             const numbers& before, const numbers& after,
                                             const Border& border)
      : first_(first), shape_(extents, before, after), border_(border) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr padded_iterator(const padded_iterator<Other, Border, Rank>& other)
      : first_(other.first_), shape_(other.shape_), border_(other.border_), index_(other.index_) {}

  /// The product of the padded extents; -1 if the sizes are bad.
  GAIT_HOST_DEVICE constexpr std::int64_t size() const { return shape_.size(); }

  /// How many items the base must have.
  GAIT_HOST_DEVICE constexpr std::int64_t base_size() const { return shape_.base_size(); }

private:
  friend iterator_access;
  friend detail::size_check;
  template <class, class, std::int64_t>
  friend class padded_iterator;
  template <class, class>
  friend struct detail::lowering;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_random_access<It>,
                  "The base of a gait::padded_iterator must be a random-access iterator or a "
                  "pointer. For a container, pass its begin().");
    static_assert(detail::is_border<Border>, "The border of a gait::padded_iterator must be "
                                             "gait::fill(value), gait::clamp{} or gait::mirror{}.");
    if constexpr (rule::fills) {
      static_assert(std::is_constructible_v<item, const decltype(Border::value)&>,
                    "The fill of a gait::padded_iterator must convert to an item of its base.");
    }
  }

  GAIT_HOST_DEVICE constexpr detail::sizes check_sizes() const {
    const detail::sizes of_base = detail::size_check::of(first_);
    const bool is_unread = of_base == detail::sizes::empty && base_size() == 0;
    return detail::lesser(detail::of_extent(size()), is_unread ? detail::sizes::valid : of_base);
  }

  GAIT_HOST_DEVICE constexpr detail::computed_t<item> dereference() const {
    GAIT_DETAIL_ASSERT(size() > 0,
                       "The extents and the borders of a gait::padded_iterator must not "
                       "be negative, and its border must have items to take.");
    const std::int64_t offset = shape_.offset(index_);
    if constexpr (rule::fills) {
      if constexpr (std::is_constructible_v<item, const decltype(Border::value)&>) {
        if (offset < 0) return static_cast<item>(border_.value);
      }
    }
    return *detail::advanced(first_, offset);
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const padded_iterator& other) const {
    return other.index_ - index_;
  }

  It first_{};
  detail::padded_shape<int{Rank}, rule> shape_;
  Border border_{};
  std::int64_t index_ = 0;
};

template <class It, class Border, std::int64_t Rank>
struct detail::has_sizes<padded_iterator<It, Border, Rank>> : std::true_type {};

namespace no_adl {

/// A border of copies of `value`.
template <class T>
GAIT_HOST_DEVICE constexpr fill_border<T> fill(T value) {
  return {value};
}

/// Makes a `padded_iterator`.
template <class It, int Rank, class Border>
GAIT_HOST_DEVICE constexpr padded_iterator<It, Border, Rank>
make_padded_iterator(It first, const array<std::int64_t, Rank>& extents,
                     const array<std::int64_t, Rank>& before,
                     const array<std::int64_t, Rank>& after, Border border) {
  return {first, extents, before, after, border};
}

/// For lists in braces.
template <class It, std::size_t Rank, std::size_t Before, std::size_t After, class Border>
GAIT_HOST_DEVICE constexpr padded_iterator<It, Border, std::int64_t{Rank}>
    make_padded_iterator(It first, const std::int64_t (&extents)[Rank],
                         const std::int64_t (&before)[Before], const std::int64_t (&after)[After],
                         Border border) {
  static_assert(Rank == Before && Rank == After,
                "A gait::padded_iterator needs a width before and after each extent.");
  if constexpr (Rank == Before && Rank == After) {
    return {first, detail::as_array(extents), detail::as_array(before), detail::as_array(after),
            border};
  } else {
    return {};
  }
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
