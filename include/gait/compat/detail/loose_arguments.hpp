#pragma once

// CUB's transform iterator took any base and functor on which the operations in use compiled. These
// bring them to the form that gait's takes, and leave alone what already has it.

#include "../../iterator/transform_iterator.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait::detail {

template <class T>
struct unrestricted {
  using type = T;
};
template <class T>
struct unrestricted<T* __restrict__> {
  using type = T*;
};

template <class It>
using sum_probe = decltype(*(detail::declval<const It&>() + std::ptrdiff_t{}));
template <class It>
using subscript_probe = decltype(detail::declval<const It&>()[std::ptrdiff_t{}]);
template <class It>
using move_probe = decltype(detail::declval<It&>() += std::ptrdiff_t{});

/// The item `index` places after `it`, by whichever operator that has.
template <class It>
GAIT_HOST_DEVICE constexpr decltype(auto) item_after(const It& it, std::ptrdiff_t index) {
  if constexpr (is_detected<sum_probe, It>) {
    return *(it + index);
  } else if constexpr (is_detected<subscript_probe, It>) {
    return it[index];
  } else {
    return *it;
  }
}

template <class It>
using loose_reference_t = decltype(detail::item_after(detail::declval<const It&>(), 0));

/// A random-access iterator over whatever can be indexed. What cannot be is moved itself.
template <class It>
class loose_base : public iterator_facade<loose_base<It>, remove_cvref_t<loose_reference_t<It>>,
                                          loose_reference_t<It>> {
  static constexpr bool is_indexed = is_detected<sum_probe, It> || is_detected<subscript_probe, It>;

public:
  loose_base() = default;
  GAIT_HOST_DEVICE constexpr loose_base(const It& first) : first_(first) {}

private:
  friend iterator_access;

  GAIT_HOST_DEVICE constexpr loose_reference_t<It> dereference() const {
    return detail::item_after(first_, index_);
  }

  GAIT_HOST_DEVICE constexpr void increment() {
    if constexpr (is_indexed) {
      ++index_;
    } else {
      first_++;
    }
  }

  GAIT_HOST_DEVICE constexpr void advance(std::int64_t n) {
    if constexpr (is_indexed) {
      index_ += n;
    } else {
      first_ += n;
    }
  }

  GAIT_HOST_DEVICE constexpr std::int64_t distance_to(const loose_base& other) const {
    return detail::with_sign(other.first_ - first_) + (other.index_ - index_);
  }

  GAIT_HOST_DEVICE constexpr bool equals(const loose_base& other) const {
    if constexpr (is_detected<sum_probe, It>) {
      return detail::same_place(first_ + index_, other.first_ + other.index_);
    } else {
      return detail::same_place(first_, other.first_) && index_ == other.index_;
    }
  }

  It first_;
  std::ptrdiff_t index_ = 0;
};

template <class It>
inline constexpr bool is_whole_iterator =
    is_multipass<It> &&
    (!is_random_access<It> || (is_detected<sum_probe, It> && is_detected<move_probe, It>));

template <class Input, class It = typename unrestricted<remove_cvref_t<Input>>::type>
using legacy_base_t = std::conditional_t<is_whole_iterator<It>, It, loose_base<It>>;

/// Calls a functor that lies elsewhere.
template <class F>
struct by_reference {
  by_reference() = default;
  GAIT_HOST_DEVICE constexpr by_reference(F& f) : function(__builtin_addressof(f)) {}

  template <class Item>
  GAIT_HOST_DEVICE constexpr auto operator()(Item&& item) const -> call_probe<F&, Item> {
    return (*function)(std::forward<Item>(item));
  }

  F* function = nullptr;
};

/// Gives a functor a copy of each item, as an rvalue.
template <class F, class Item, class Result>
struct on_rvalues {
  GAIT_HOST_DEVICE constexpr Result operator()(Item item) const {
    return detail::call_as<Result>(function, std::move(item));
  }

  F function;
};

template <class Op>
using held_op_t =
    std::conditional_t<std::is_reference_v<Op>, by_reference<std::remove_reference_t<Op>>,
                       std::remove_cv_t<Op>>;

template <class Value, class Op, class Base, class F = held_op_t<Op>>
using legacy_op_t =
    std::conditional_t<!is_callable<F, item_argument_t<Base>> && is_callable<F, value_t<Base>>,
                       on_rvalues<F, value_t<Base>, Value>, F>;

template <class Value, class Op, class Input, class Base = legacy_base_t<Input>>
using legacy_transform_t = transform_iterator<Base, legacy_op_t<Value, Op, Base>, Value>;

} // namespace gait::detail
GAIT_DETAIL_END_HOST_CALLS
