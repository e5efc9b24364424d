#pragma once

#include "../../detail/utility.hpp"

#include <cstdint>
#include <iterator>

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class It>
using category_probe = std::void_t<typename std::iterator_traits<It>::iterator_category,
                                   decltype(*detail::declval<It&>())>;

template <class It>
inline constexpr bool is_iterator = is_detected<category_probe, It>;

/// `It`, or a harmless pointer if it is no iterator, so that misuse stops at one static_assert.
template <class It>
using checked = std::conditional_t<is_iterator<It>, It, int*>;

template <class It>
using value_t = std::remove_cv_t<typename std::iterator_traits<checked<It>>::value_type>;
template <class It>
using difference_t = typename std::iterator_traits<checked<It>>::difference_type;

// What `*it` gives, since some output iterators declare their `reference` as void.
template <class It>
using reference_t = decltype(*detail::declval<checked<It>&>());

/// `it + n`, whatever the width of the iterator's own difference type.
template <class It>
GAIT_HOST_DEVICE constexpr It advanced(const It& it, std::int64_t n) {
  return it + static_cast<difference_t<It>>(n);
}

/// `a == b`. It takes a copy because CUB's old iterators compare only when they are not const.
template <class It>
GAIT_HOST_DEVICE constexpr bool same_place(It a, const It& b) {
  return a == b;
}

/// What a read-only iterator returns. A class is const, so that a write to it does not compile.
template <class Value>
using computed_t = std::conditional_t<std::is_class_v<Value> || std::is_union_v<Value>, const Value,
                                      std::remove_cv_t<Value>>;

/// The tile layer's view of an iterator. Adaptors befriend it to let it see what they are made of.
template <class It, class = void>
struct tile_access;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
