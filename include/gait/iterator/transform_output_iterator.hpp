#pragma once

#include "detail/adaptor.hpp"
#include "detail/function_box.hpp"
#include "detail/transform_result.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

namespace detail {

template <class It, class F, bool Declared = !is_annotated_lambda<F> && is_detected<parameter_t, F>>
struct written {
  using type = value_t<It>;
};
template <class It, class F>
struct written<It, F, true> {
  using type = remove_cvref_t<parameter_t<F>>;
};

template <class It, class F, class Value>
using written_t = std::conditional_t<std::is_void_v<Value>, typename written<It, F>::type, Value>;

template <class Stated, class It>
inline constexpr bool names_iterator = is_iterator<Stated> && std::is_convertible_v<It, Stated>;

} // namespace detail

template <class It, class F, class Value = void>
class transform_output_iterator;

/// What a `transform_output_iterator` points to. It can only be assigned to.
template <class It, class F, class Value = void>
class transform_output_reference {
public:
  /// For the item at `place`.
  GAIT_HOST_DEVICE constexpr explicit transform_output_reference(
      const transform_output_iterator<It, F, Value>& place)
      : place_(place) {}

  /// Writes what the functor makes of `item`.
  GAIT_DETAIL_HOST_CLEANUP
  template <class Item, detail::require<!std::is_same_v<detail::remove_cvref_t<Item>,
                                                        transform_output_reference>> = 0>
  GAIT_HOST_DEVICE constexpr const transform_output_reference& operator=(Item&& item) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    detail::assign(*place_.base(), place_.image_of(std::forward<Item>(item)));
    return *this;
  }

private:
  // Const, so that copying one of these to another, which would write nothing, does not compile.
  const transform_output_iterator<It, F, Value> place_;
};

/// `*it = x` writes `f(x)` to `*base`. It cannot be read. Its `value_type`, in which some
/// algorithms compute, is `Value` if that is stated; otherwise the parameter type of `f` or, if `f`
/// is generic, the value type of the base.
///
///     auto halves = gait::make_transform_output_iterator(out, [](int x) { return x / 2.0; });
///     std::copy(numbers, numbers + count, halves);
template <class It, class F, class Value>
class transform_output_iterator
    : private detail::function_box<F, transform_output_iterator<It, F, Value>>,
      public detail::adaptor<transform_output_iterator<It, F, Value>, It,
                             detail::written_t<It, F, Value>,
                             transform_output_reference<It, F, Value>> {
  using box = detail::function_box<F, transform_output_iterator>;

public:
  transform_output_iterator() = default;
  /// It keeps a copy of `f`.
  GAIT_HOST_DEVICE constexpr transform_output_iterator(It base, F f)
      : box(f), transform_output_iterator::adaptor(base) {
    check_arguments();
  }

private:
  friend iterator_access;
  friend transform_output_reference<It, F, Value>;
  template <class, class>
  friend struct detail::lowering;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_multipass<It>,
                  "The base of a gait::transform_output_iterator must be a forward iterator or a "
                  "pointer. For a container, pass its begin().");
  }

  GAIT_HOST_DEVICE constexpr transform_output_reference<It, F, Value> dereference() const {
    return transform_output_reference<It, F, Value>(*this);
  }

  template <class Item>
  GAIT_HOST_DEVICE constexpr auto image_of(Item&& item) const {
    static_assert(detail::is_callable<F, Item>,
                  "The functor of a gait::transform_output_iterator must be callable with the item "
                  "that is written.");
    if constexpr (detail::is_callable<F, Item>) {
      using image = typename detail::referent<detail::call_result_t<F, Item>>::type;
      return box::template call<image>(std::forward<Item>(item));
    } else {
      return detail::value_t<It>();
    }
  }
};

template <class It, class F>
GAIT_DETAIL_GUIDE transform_output_iterator(It, F)
    -> transform_output_iterator<It, detail::functor_t<F>>;

namespace no_adl {

/// Makes a `transform_output_iterator`.
GAIT_DETAIL_HOST_CLEANUP
template <class It, class F>
GAIT_HOST_DEVICE constexpr transform_output_iterator<It, detail::functor_t<F>>
make_transform_output_iterator(It base, F f) {
  return {base, f};
}

/// With a stated `Value`. An iterator in that place is the type of `base`, for the form above.
GAIT_DETAIL_HOST_CLEANUP
template <class Value, class It, class F, detail::require<!detail::names_iterator<Value, It>> = 0>
GAIT_HOST_DEVICE constexpr transform_output_iterator<It, detail::functor_t<F>, Value>
make_transform_output_iterator(It base, F f) {
  return {base, f};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS

#if defined(__cpp_lib_ranges)
// C++20 grants random access only to iterators whose reference converts to their value.
template <class It, class F, class Value>
struct std::indirectly_readable_traits<gait::transform_output_iterator<It, F, Value>> {
  using value_type = gait::transform_output_reference<It, F, Value>;
};
#endif
