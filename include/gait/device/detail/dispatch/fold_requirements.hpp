#pragma once

// What the algorithms that fold items into the type of `init` ask of their arguments.

#include "../../../detail/call.hpp"
#include "../../../detail/linkage.hpp"
#include "../../../tile/detail/requirements.hpp"

namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In, class T>
inline constexpr shortfall fold_shortfall =
    !is_loadable<In> || std::is_constructible_v<T, std::add_lvalue_reference_t<const value_t<In>>>
        ? shortfall::none
        : conversion_shortfall<value_t<In>, T>;

template <class In, class Op, class T>
inline constexpr bool is_foldable = is_loadable<In> && fold_shortfall<In, T> == shortfall::none &&
                                    is_callable<Op, const T&, const T&>;

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail

#define GAIT_DETAIL_CHECK_FOLD(function, In, Op, T)                                                \
  GAIT_DETAIL_CHECK_INPUT(function, In);                                                           \
  GAIT_DETAIL_CHECK_HALVES(function, (::gait::detail::fold_shortfall<In, T>));                     \
  static_assert(::gait::detail::fold_shortfall<In, T> != ::gait::detail::shortfall::item_type,     \
                function                                                                           \
                " converts each item to the type of init, and these do not convert. "              \
                "Pass another init, or convert them with gait::make_transform_iterator.");         \
  static_assert(::gait::detail::is_callable<Op, const T&, const T&>,                               \
                "The operator of " function                                                        \
                " must be callable with two values of the type of init.")
