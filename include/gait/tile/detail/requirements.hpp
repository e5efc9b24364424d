#pragma once

// What tiles and algorithms ask of their iterators, with one sentence for each way to fall short.

#include "../../iterator/detail/category.hpp"

namespace gait::detail {

template <class It>
inline constexpr bool is_loadable =
    is_random_access<It> && std::is_convertible_v<reference_t<It>, value_t<It>>;

template <class It>
inline constexpr bool has_integers = is_loadable<It> && std::is_integral_v<value_t<It>>;

/// Whether `It` cannot be read: for its item's sake if it gives a `TrueReference`, or for its own.
template <class It, bool TrueReference>
inline constexpr bool is_unreadable = is_random_access<It> && !is_loadable<It> &&
                                      std::is_reference_v<reference_t<It>> == TrueReference;

template <class It, class T>
inline constexpr bool accepts =
    std::is_assignable_v<reference_t<It>, std::add_lvalue_reference_t<const T>>;

template <class It, class T>
inline constexpr bool is_storable = is_random_access<It> && accepts<It, T>;

enum class shortfall { none, read_only, half_conversion, item_type };

template <class From, class To>
inline constexpr shortfall conversion_shortfall =
    is_half<From> || is_half<To> ? shortfall::half_conversion : shortfall::item_type;

/// Why a `T` cannot be assigned through `It`.
template <class It, class T>
GAIT_HOST_DEVICE constexpr shortfall shortfall_of() {
  using item = value_t<It>;
  if constexpr (!is_iterator<It> || accepts<It, T>) {
    return shortfall::none;
  } else if constexpr (!std::is_void_v<item> &&
                       !std::is_assignable_v<reference_t<It>, std::add_rvalue_reference_t<item>>) {
    return shortfall::read_only;
  } else {
    return conversion_shortfall<T, item>;
  }
}

} // namespace gait::detail

// Macros, since only a literal can name the function in a message. Each stops at one error.

#define GAIT_DETAIL_CHECK_INPUT(function, It)                                                      \
  static_assert(::gait::detail::is_random_access<It>,                                              \
                function " needs a random-access iterator or a pointer as its input. For a "       \
                         "container, pass its begin().");                                          \
  static_assert(!::gait::detail::is_unreadable<It, false>,                                         \
                function " must read its input, and this iterator can only be written to.");       \
  static_assert(!::gait::detail::is_unreadable<It, true>,                                          \
                function " copies the items of its input, and these cannot be copied.")

#define GAIT_DETAIL_CHECK_HALVES(function, cause)                                                  \
  static_assert((cause) != ::gait::detail::shortfall::half_conversion,                             \
                function " finds no conversion to or from this 16-bit float. Flags such as "       \
                         "PyTorch's -D__CUDA_NO_HALF_CONVERSIONS__ remove it: undo the flag with " \
                         "-U, or call __half2float or its kin in a gait::transform_iterator.")

#define GAIT_DETAIL_CHECK_ASSIGNMENT(function, It, T)                                              \
  static_assert(::gait::detail::shortfall_of<It, T>() != ::gait::detail::shortfall::read_only,     \
                function " must write to its output, and this one is read-only: its items are "    \
                         "const or computed.");                                                    \
  static_assert(::gait::detail::shortfall_of<It, T>() != ::gait::detail::shortfall::item_type,     \
                function " cannot assign these items to the output's, which have another type. "   \
                         "Convert them with gait::make_transform_output_iterator.");               \
  GAIT_DETAIL_CHECK_HALVES(function, (::gait::detail::shortfall_of<It, T>()))

#define GAIT_DETAIL_CHECK_OUTPUT(function, It, T)                                                  \
  static_assert(::gait::detail::is_random_access<It>,                                              \
                function " needs a random-access iterator or a pointer as its output. For a "      \
                         "container, pass its begin().");                                          \
  if constexpr (::gait::detail::is_random_access<It>) {                                            \
    GAIT_DETAIL_CHECK_ASSIGNMENT(function, It, T);                                                 \
  }
