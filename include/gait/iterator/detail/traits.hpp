#pragma once

#include "../../detail/utility.hpp"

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

template <class It, class = void>
struct value_traits : std::iterator_traits<It> {};

/// std::iterator_traits makes an output iterator of a C++20 one with a 128-bit difference.
template <class It>
struct value_traits<It, std::void_t<typename It::iterator_concept, typename It::value_type>> {
  using value_type = typename It::value_type;
};

template <class It>
using value_t = std::remove_cv_t<typename value_traits<checked<It>>::value_type>;
template <class It>
using difference_t = typename std::iterator_traits<checked<It>>::difference_type;

// What `*it` gives, since some output iterators declare their `reference` as void.
template <class It>
using reference_t = decltype(*detail::declval<checked<It>&>());

// A reference of Thrust's is a class whose address is one of Thrust's pointers.
template <class Reference>
using thrust_reference_probe =
    typename decltype(detail::declval<Reference&>().operator&())::raw_pointer;

template <class Value, class Place>
class value_proxy;

/// Whether `Reference` stands for one item, and has none of its members.
template <class Reference>
inline constexpr bool is_item_proxy = is_detected<thrust_reference_probe, Reference>;
template <class Value, class Place>
inline constexpr bool is_item_proxy<value_proxy<Value, Place>> = true;

// An iterator whose difference type is narrow or unsigned may still move by any number, as CUB's
// old ones and gait's do. One that cannot converts the number itself.
GAIT_DETAIL_BEGIN_NARROWING

template <class It>
using long_step_probe = decltype(detail::declval<const It&>() + std::int64_t{},
                                 detail::declval<It&>() += std::int64_t{});

template <class It>
using step_t = std::conditional_t<is_detected<long_step_probe, It>, std::int64_t, difference_t<It>>;

/// `it + n`.
template <class It>
GAIT_HOST_DEVICE constexpr It advanced(const It& it, std::int64_t n) {
  GAIT_DETAIL_BEFORE_USER_CALL();
  return it + static_cast<step_t<It>>(n);
}

/// `it += n`.
template <class It>
GAIT_HOST_DEVICE constexpr void move_by(It& it, std::int64_t n) {
  GAIT_DETAIL_BEFORE_USER_CALL();
  it += static_cast<step_t<It>>(n);
}

GAIT_DETAIL_END_NARROWING

/// A difference with its sign, which an unsigned type holds modulo its range.
template <class Difference>
GAIT_HOST_DEVICE constexpr std::int64_t with_sign(Difference n) {
  if constexpr (std::is_unsigned_v<Difference>) {
    return static_cast<std::make_signed_t<Difference>>(n);
  } else {
    return static_cast<std::int64_t>(n);
  }
}

/// `a == b`. It takes a copy because CUB's old iterators compare only when they are not const.
template <class It>
GAIT_HOST_DEVICE constexpr bool same_place(It a, const It& b) {
  return a == b;
}

/// Whether `From` converts to an iterator over the same items, as `T*` does to `const T*`. A
/// pointer to a base class is none: it would take steps of another size.
template <class From, class To>
inline constexpr bool is_twin =
    std::is_same_v<value_t<From>, value_t<To>> && std::is_convertible_v<const From&, To>;

template <class From, class To>
using require_twin = require<is_twin<From, To>>;

/// What a read-only iterator returns. A class is const, so that a write to it does not compile.
template <class Value>
using computed_t = std::conditional_t<std::is_class_v<Value> || std::is_union_v<Value>, const Value,
                                      std::remove_cv_t<Value>>;

/// Tells the tile layer what an iterator is made of. Adaptors befriend it.
template <class It, class = void>
struct lowering;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
