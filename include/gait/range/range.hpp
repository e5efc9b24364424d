#pragma once

#include "../detail/parts.hpp"
#include "../iterator/detail/category.hpp"

#if defined(__cpp_lib_ranges)
#include <ranges>
#endif

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// An iterator and a number of items, for host and device. It owns nothing. A negative size marks
/// bad input: every view passes it on, and every algorithm refuses it.
///
///     gait::range<const float*> all = gait::view(items, count);
///     for (float item : all | gait::views::drop(1)) sum += item;
template <class It>
class range {
public:
  ///@{
  /// As in a standard container.
  using iterator = It;
  using value_type = detail::value_t<It>;
  ///@}

  range() = default;
  /// The `count` items from `first` on.
  GAIT_HOST_DEVICE constexpr range(It first, std::int64_t count) : first_(first), size_(count) {
    static_assert(detail::is_random_access<It>,
                  "A gait::range needs a random-access iterator or a "
                  "pointer. For a container, call gait::view(container).");
  }

  /// Converts as its iterator does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr range(const range<Other>& other)
      : first_(other.begin()), size_(other.size()) {}

  ///@{
  /// As in a standard container. A range of bad input is empty, and no index is checked.
  GAIT_HOST_DEVICE constexpr It begin() const { return first_; }
  GAIT_HOST_DEVICE constexpr It end() const {
    return detail::advanced(first_, detail::greater<std::int64_t>(size_, 0));
  }
  GAIT_HOST_DEVICE constexpr std::int64_t size() const { return size_; }
  GAIT_HOST_DEVICE constexpr bool empty() const { return size_ <= 0; }
  GAIT_HOST_DEVICE constexpr detail::reference_t<It> operator[](std::int64_t i) const {
    return *detail::advanced(first_, i);
  }
  ///@}

private:
  It first_{};
  std::int64_t size_ = 0;
};

template <class It>
GAIT_DETAIL_GUIDE range(It, std::int64_t) -> range<It>;

namespace detail {

template <class Items>
using begin_t = decltype(detail::declval<Items&>().begin());

template <class Items>
using sized_probe = decltype(detail::declval<Items&>().begin(), detail::declval<Items&>().size());

/// Whether the iterators of an `Items` outlive it. One that owns its items has a destructor, or
/// makes them const when it is.
template <class Items>
GAIT_HOST_DEVICE constexpr bool lends_its_items() {
  if constexpr (is_instance<range, Items>) {
    return true;
#if defined(__cpp_lib_ranges)
  } else if constexpr (std::ranges::view<Items>) {
    return std::ranges::borrowed_range<Items>;
#endif
  } else if constexpr (is_detected<begin_t, const Items>) {
    return std::is_trivially_destructible_v<Items> &&
           std::is_same_v<begin_t<Items>, begin_t<const Items>>;
  } else {
    return false;
  }
}

} // namespace detail

namespace no_adl {

/// The `count` items from `first` on.
template <class It>
GAIT_HOST_DEVICE constexpr range<It> view(It first, std::int64_t count) {
  return {first, count};
}

/// The items of anything with `begin()` and `size()`, such as a vector, a span or a `texture`.
GAIT_DETAIL_MAY_CALL_THE_HOST
template <class Items>
GAIT_HOST_DEVICE constexpr auto view(Items&& items) {
  constexpr bool is_sized = detail::is_detected<detail::sized_probe, Items>;
  static_assert(is_sized,
                "gait::view needs something with begin() and size(), or an iterator and a count.");
  if constexpr (is_sized) {
    static_assert(std::is_lvalue_reference_v<Items> ||
                      detail::lends_its_items<detail::remove_cvref_t<Items>>(),
                  "gait::view would outlive this temporary, which owns its items. Give the "
                  "container a name.");
    return gait::view(items.begin(), static_cast<std::int64_t>(items.size()));
  } else {
    return range<const char*>{};
  }
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS

#if defined(__cpp_lib_ranges)
template <class It>
inline constexpr bool std::ranges::enable_view<gait::range<It>> = true;
template <class It>
inline constexpr bool std::ranges::enable_borrowed_range<gait::range<It>> = true;
#endif
