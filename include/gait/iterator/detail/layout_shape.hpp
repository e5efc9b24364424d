#pragma once

#include "../../array.hpp"
#include "shaped.hpp"

namespace gait::detail {

template <std::size_t Rank>
GAIT_HOST_DEVICE constexpr array<std::int64_t, int{Rank}>
    as_array(const std::int64_t (&numbers)[Rank]) {
  return detail::make_array<std::int64_t, int{Rank}>([&](int i) { return numbers[i]; });
}

/// The shape of a tensor. Extents that continue one another are merged, and those of 1 go first.
template <int Rank>
class layout_shape {
public:
  using numbers = array<std::int64_t, Rank>;
  static constexpr bool is_known = true;
  static constexpr int unit = 1;
  static constexpr bool keeps_to_the_range = false;

  layout_shape() = default;
  GAIT_HOST_DEVICE constexpr layout_shape(const numbers& lengths, const numbers& steps)
      : extents(lengths), strides(steps) {
    measure();
    if (sizes_ != sizes::valid) return;
    is_short_ = greater(size_, reach_.highest - reach_.lowest) < INT32_MAX;
    GAIT_DETAIL_UNROLL
    for (int pass = 1; pass < Rank; ++pass) {
      GAIT_DETAIL_UNROLL
      for (int axis = Rank - 1; axis > 0; --axis) merge(axis - 1, axis);
    }
    GAIT_DETAIL_UNROLL
    for (int axis = 1; axis < Rank; ++axis) by_extent_[axis] = divisor(extents[axis]);
  }

  GAIT_HOST_DEVICE constexpr std::int64_t offset(std::int64_t i) const { return locate(i).offset; }

  /// Most tensors need only 32 bits, which take a quarter of the instructions.
  GAIT_HOST_DEVICE constexpr spot locate(std::int64_t i) const {
    if (!is_short_) return detail::spot_in_row(offset_in(i), column(i), width());
    const auto index = static_cast<std::uint32_t>(i);
    const auto before = static_cast<int>(column_in(index));
    return {static_cast<int>(offset_in(index)), before, static_cast<int>(width()) - 1 - before};
  }

  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return extents[Rank - 1]; }
  GAIT_HOST_DEVICE constexpr std::int64_t stride() const { return strides[Rank - 1]; }
  GAIT_HOST_DEVICE constexpr std::int64_t column(std::int64_t i) const { return column_in(i); }
  GAIT_HOST_DEVICE constexpr std::int64_t row_start(std::int64_t i, const spot& /*from*/,
                                                    int /*rows*/) const {
    return offset(i);
  }
  GAIT_HOST_DEVICE constexpr offset_range reach(offset_range /*items*/ = {}) const {
    return reach_;
  }
  GAIT_HOST_DEVICE constexpr bool lets_words_overhang(offset_range words, bool /*inner*/) const {
    return words.lowest >= reach_.lowest && words.highest <= reach_.highest;
  }

  GAIT_HOST_DEVICE constexpr sizes check_sizes() const { return sizes_; }

  /// The number of items, or -1 if the sizes are invalid.
  GAIT_HOST_DEVICE constexpr std::int64_t size() const { return size_; }

  numbers extents{};
  numbers strides{};

private:
  GAIT_HOST_DEVICE constexpr std::int64_t quotient(int axis, std::int64_t i) const {
    return by_extent_[axis].quotient(i);
  }
  GAIT_HOST_DEVICE constexpr std::uint32_t quotient(int axis, std::uint32_t i) const {
    return by_extent_[axis].short_quotient(i);
  }

  template <class Index>
  GAIT_HOST_DEVICE constexpr Index offset_in(Index i) const {
    Index sum = 0;
    GAIT_DETAIL_UNROLL
    for (int axis = Rank - 1; axis > 0; --axis) {
      const Index above = quotient(axis, i);
      sum += (i - above * static_cast<Index>(extents[axis])) * static_cast<Index>(strides[axis]);
      i = above;
    }
    return sum + i * static_cast<Index>(strides[0]);
  }

  template <class Index>
  GAIT_HOST_DEVICE constexpr Index column_in(Index i) const {
    return Rank == 1 ? i : i - quotient(Rank - 1, i) * static_cast<Index>(width());
  }

  GAIT_HOST_DEVICE constexpr void measure() {
    sizes_ = sizes::valid;
    GAIT_DETAIL_UNROLL
    for (int axis = 0; axis < Rank; ++axis) sizes_ = lesser(sizes_, of_extent(extents[axis]));
    size_ = sizes_ == sizes::valid ? 1 : 0;
    GAIT_DETAIL_UNROLL
    for (int axis = 0; axis < Rank; ++axis) {
      if (sizes_ == sizes::valid && !add_axis(extents[axis], strides[axis]))
        sizes_ = sizes::invalid;
    }
    if (sizes_ == sizes::invalid) size_ = -1;
  }

  /// Whether the size and the offsets still fit, with room for one more step on any axis.
  GAIT_HOST_DEVICE constexpr bool add_axis(std::int64_t extent, std::int64_t step) {
    if (extent == 1) return true;
    const std::int64_t room = (INT64_MAX / 2 - (reach_.highest - reach_.lowest)) / (extent - 1);
    if (!can_multiply(size_, extent) || step > room || step < -room) return false;
    size_ *= extent;
    reach_.lowest += lesser<std::int64_t>((extent - 1) * step, 0);
    reach_.highest += greater<std::int64_t>((extent - 1) * step, 0);
    return true;
  }

  GAIT_HOST_DEVICE constexpr void merge(int outer, int inner) {
    if (extents[inner] == 1) strides[inner] = strides[outer];
    if (extents[inner] == 1 || strides[outer] == strides[inner] * extents[inner]) {
      extents[inner] *= extents[outer];
      extents[outer] = 1;
    }
  }

  array<divisor, Rank> by_extent_{};
  offset_range reach_{};
  std::int64_t size_ = 0;
  sizes sizes_ = sizes::empty;
  bool is_short_ = false;
};

template <class Shape>
inline constexpr bool is_layout_shape = false;
template <int Rank>
inline constexpr bool is_layout_shape<layout_shape<Rank>> = true;

} // namespace gait::detail
