#pragma once

#include "detail/layout_shape.hpp"
#include "detail/mdspan.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// The items of a tensor as one flat range, with the last extent fastest. Strides count items, and
/// may be negative or zero: a slice, a crop, a flip, a transpose and a broadcast are all layouts.
///
///     // 100 rows of 200 pixels, upside down, from an image that is 640 wide.
///     auto crop = gait::make_layout_iterator(image + 99 * 640, {100, 200}, {-640, 1});
///     std::copy(crop, crop + crop.size(), out);
template <class It, std::int64_t Rank>
class layout_iterator
    : public detail::shaped<layout_iterator<It, Rank>, It, detail::layout_shape<int{Rank}>> {
  using numbers = array<std::int64_t, int{Rank}>;

public:
  layout_iterator() = default;
  /// `first` is the item whose indices are all 0.
  GAIT_HOST_DEVICE constexpr layout_iterator(It first, const numbers& extents,
                                             const numbers& strides)
      : layout_iterator::shaped(first, {extents, strides}) {}

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr layout_iterator(const layout_iterator<Other, Rank>& other)
      : layout_iterator::shaped(other) {}

  /// The product of the extents; -1 if one is negative, or if they or the offsets overflow.
  GAIT_HOST_DEVICE constexpr std::int64_t size() const { return this->shape().size(); }

  /// Whether every item lies from `before` items before the first, to `after` items after it.
  GAIT_HOST_DEVICE constexpr bool stays_within(std::int64_t before, std::int64_t after) const {
    const detail::offset_range reach = this->shape().reach();
    return size() == 0 || (size() > 0 && reach.lowest + before >= 0 && reach.highest <= after);
  }
};

template <class It, std::int64_t Rank>
struct detail::has_sizes<layout_iterator<It, Rank>> : std::true_type {};

namespace no_adl {

/// Makes a `layout_iterator`. `first` is the item whose indices are all 0.
template <class It, int Rank>
GAIT_HOST_DEVICE constexpr layout_iterator<It, Rank>
make_layout_iterator(It first, const array<std::int64_t, Rank>& extents,
                     const array<std::int64_t, Rank>& strides) {
  return {first, extents, strides};
}

/// For lists in braces.
template <class It, std::size_t Rank, std::size_t Strides>
GAIT_HOST_DEVICE constexpr layout_iterator<It, std::int64_t{Rank}>
    make_layout_iterator(It first, const std::int64_t (&extents)[Rank],
                         const std::int64_t (&strides)[Strides]) {
  static_assert(Rank == Strides, "A gait::layout_iterator needs one stride for each extent.");
  if constexpr (Rank == Strides) {
    return {first, detail::as_array(extents), detail::as_array(strides)};
  } else {
    return {};
  }
}

/// The items of any library's strided `mdspan`.
template <class Span, class = typename Span::mapping_type>
GAIT_HOST_DEVICE constexpr auto make_layout_iterator(const Span& span) {
  static_assert(
      detail::has_strides<Span>,
      "gait::make_layout_iterator needs an mdspan whose layout has a stride for each extent.");
  static_assert(std::is_same_v<typename Span::reference, typename Span::element_type&>,
                "gait::make_layout_iterator cannot use an mdspan whose accessor computes the "
                "items. Put that in a gait::transform_iterator.");
  constexpr auto rank = static_cast<int>(Span::rank());
  const auto first = detail::first_of_span(span, std::make_index_sequence<Span::rank()>{});
  if constexpr (rank == 0) {
    return gait::make_layout_iterator(first, {1}, {1});
  } else {
    using axis = typename Span::rank_type;
    const auto extent = [&](int i) { return span.extent(static_cast<axis>(i)); };
    const auto stride = [&](int i) { return span.mapping().stride(static_cast<axis>(i)); };
    return gait::make_layout_iterator(first, detail::make_array<std::int64_t, rank>(extent),
                                      detail::make_array<std::int64_t, rank>(stride));
  }
}

/// A row-major matrix, column by column.
template <class It>
GAIT_HOST_DEVICE constexpr layout_iterator<It, 2>
make_transposed_iterator(It first, std::int64_t rows, std::int64_t columns) {
  return {first, {{columns, rows}}, {{1, columns}}};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
