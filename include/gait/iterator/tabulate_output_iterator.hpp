#pragma once

#include "detail/function_box.hpp"
#include "facade.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

template <class F, class Value = void>
class tabulate_output_iterator;

/// What a `tabulate_output_iterator` points to. It can only be assigned to.
template <class F, class Value = void>
class tabulate_output_reference {
public:
  /// For the item at `place`.
  GAIT_HOST_DEVICE constexpr explicit tabulate_output_reference(
      const tabulate_output_iterator<F, Value>& place)
      : place_(place) {}

  /// Calls the functor with the position and `item`.
  GAIT_DETAIL_HOST_CLEANUP
  template <
      class Item,
      detail::require<!std::is_same_v<detail::remove_cvref_t<Item>, tabulate_output_reference>> = 0>
  GAIT_HOST_DEVICE constexpr const tabulate_output_reference& operator=(Item&& item) const {
    GAIT_DETAIL_BEFORE_USER_CALL();
    place_.write(std::forward<Item>(item));
    return *this;
  }

private:
  // Const, so that copying one of these to another, which would write nothing, does not compile.
  const tabulate_output_iterator<F, Value> place_;
};

/// `it[i] = x` calls `f(i, x)`, with `i` a `std::int64_t`. It cannot be read. `Value` is its
/// `value_type`, for the few algorithms that compute in the type of their output.
///
///     auto set = [=](auto i, float x) { matrix[i * (n + 1)] = x; };
///     std::copy(diagonal, diagonal + n, gait::make_tabulate_output_iterator(set));
template <class F, class Value>
class tabulate_output_iterator
    : private detail::function_box<F, tabulate_output_iterator<F, Value>>,
      public iterator_facade<tabulate_output_iterator<F, Value>, Value,
                             tabulate_output_reference<F, Value>> {
  using box = detail::function_box<F, tabulate_output_iterator>;

public:
  tabulate_output_iterator() = default;
  /// Starts at position 0.
  GAIT_HOST_DEVICE constexpr explicit tabulate_output_iterator(F f) : box(f) {}

private:
  friend iterator_access;
  friend tabulate_output_reference<F, Value>;

  template <class Item>
  GAIT_HOST_DEVICE constexpr void write(Item&& item) const {
    constexpr bool callable = detail::is_callable<F, const std::int64_t&, Item>;
    static_assert(callable, "The functor of a gait::tabulate_output_iterator must be callable with "
                            "an index and the item that is written.");
    if constexpr (callable) box::template call<void>(index_, std::forward<Item>(item));
  }

  GAIT_HOST_DEVICE constexpr tabulate_output_reference<F, Value> dereference() const {
    return tabulate_output_reference<F, Value>(*this);
  }
  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) { index_ += n; }
  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const tabulate_output_iterator& other) const {
    return other.index_ - index_;
  }

  std::int64_t index_ = 0;
};

template <class F>
GAIT_DETAIL_GUIDE tabulate_output_iterator(F) -> tabulate_output_iterator<F>;

namespace no_adl {

/// Makes a `tabulate_output_iterator`.
GAIT_DETAIL_HOST_CLEANUP
template <class Value = void, class F>
GAIT_HOST_DEVICE constexpr tabulate_output_iterator<F, Value> make_tabulate_output_iterator(F f) {
  return tabulate_output_iterator<F, Value>(f);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS

#if defined(__cpp_lib_ranges)
// C++20 grants random access only to iterators whose reference converts to their value.
template <class F, class Value>
struct std::indirectly_readable_traits<gait::tabulate_output_iterator<F, Value>> {
  using value_type = gait::tabulate_output_reference<F, Value>;
};
#endif
