#pragma once

#include "detail/divisor.hpp"
#include "detail/sizes.hpp"
#include "facade.hpp"

namespace gait {
namespace detail {

template <class T>
GAIT_HOST_DEVICE T* offset_by_bytes(T* item, std::int64_t bytes) {
  auto* address = reinterpret_cast<char*>(const_cast<std::remove_cv_t<T>*>(item));
  return reinterpret_cast<T*>(address + bytes);
}

} // namespace detail

/// Rows of `width` items that start `pitch_bytes` apart, seen as one flat range without their
/// padding. The pitch keeps every row aligned for `T`, and may be negative. Iterators made
/// separately, at different rows of one image, compare and subtract correctly.
///
///     auto pixels = gait::make_pitched_iterator(image, width, pitch_bytes);
///     std::copy(pixels, pixels + width * height, packed);
template <class T>
class pitched_iterator : public iterator_facade<pitched_iterator<T>, std::remove_cv_t<T>, T&> {
public:
  pitched_iterator() = default;
  /// The algorithms refuse a negative `width`.
  GAIT_HOST_DEVICE constexpr pitched_iterator(T* first_row, std::int64_t width,
                                              std::int64_t pitch_bytes)
      : first_row_(first_row), width_(width), pitch_(pitch_bytes),
        by_width_(detail::greater<std::int64_t>(width, 1)) {}

  /// Converts to one over const items.
  template <class Other, detail::require_twin<Other*, T*> = 0>
  GAIT_HOST_DEVICE constexpr pitched_iterator(const pitched_iterator<Other>& other)
      : first_row_(other.first_row_), row_(other.row_), column_(other.column_),
        width_(other.width_), pitch_(other.pitch_), by_width_(other.by_width_) {}

  /// The address of the current item.
  GAIT_HOST_DEVICE constexpr T* base() const { return row_start() + column_; }
  ///@{
  /// Where the current item is, counted from `first_row`.
  GAIT_HOST_DEVICE constexpr std::int64_t row() const { return row_; }
  GAIT_HOST_DEVICE constexpr std::int64_t column() const { return column_; }
  ///@}
  ///@{
  /// As it was made.
  GAIT_HOST_DEVICE constexpr std::int64_t width() const { return width_; }
  GAIT_HOST_DEVICE constexpr std::int64_t pitch_bytes() const { return pitch_; }
  ///@}

private:
  friend iterator_access;
  template <class>
  friend class pitched_iterator;
  template <class, class>
  friend struct detail::lowering;
  friend detail::size_check;

  static constexpr auto item_bytes = static_cast<std::int64_t>(sizeof(T));

  GAIT_HOST_DEVICE constexpr T* row_start() const {
    // A constant expression cannot step through bytes.
    if (__builtin_is_constant_evaluated() && pitch_ % item_bytes == 0) {
      return first_row_ + row_ * (pitch_ / item_bytes);
    }
    return detail::offset_by_bytes(first_row_, row_ * pitch_);
  }

  GAIT_HOST_DEVICE constexpr detail::sizes check_sizes() const { return detail::of_extent(width_); }

  GAIT_HOST_DEVICE constexpr T& dereference() const {
    GAIT_DETAIL_ASSERT(width_ > 0, "The width of a gait::pitched_iterator must be positive.");
    return *base();
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) {
    column_ += n;
    if (static_cast<std::uint64_t>(column_) < static_cast<std::uint64_t>(width_)) return;
    const std::int64_t rows = by_width_.quotient(column_);
    row_ += rows;
    column_ -= rows * width_;
  }

  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const pitched_iterator& other) const {
    std::int64_t rows = other.row_ - row_;
    if (other.first_row_ != first_row_ && pitch_ != 0) {
      rows += (reinterpret_cast<const volatile char*>(other.first_row_) -
               reinterpret_cast<const volatile char*>(first_row_)) /
              pitch_;
    }
    return rows * width_ + (other.column_ - column_);
  }

  T* first_row_ = nullptr;
  std::int64_t row_ = 0;
  std::int64_t column_ = 0;
  std::int64_t width_ = 1;
  std::int64_t pitch_ = 0;
  detail::divisor by_width_;
};

template <class T>
struct detail::has_sizes<pitched_iterator<T>> : std::true_type {};

template <class T>
GAIT_DETAIL_GUIDE pitched_iterator(T*, std::int64_t, std::int64_t) -> pitched_iterator<T>;

namespace no_adl {

/// Makes a `pitched_iterator`.
template <class T>
GAIT_HOST_DEVICE constexpr pitched_iterator<T>
make_pitched_iterator(T* first_row, std::int64_t width, std::int64_t pitch_bytes) {
  return {first_row, width, pitch_bytes};
}

} // namespace no_adl
} // namespace gait
