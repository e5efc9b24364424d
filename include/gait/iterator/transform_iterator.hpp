#pragma once

#include "detail/adaptor.hpp"
#include "detail/function_box.hpp"
#include "detail/transform_result.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {

/// Reads as `f(*base)`, computed on each access. `f` is a functor or a pointer to a data member.
/// If it returns a reference that cannot dangle, so does the iterator, and writes go through;
/// otherwise the item is a value, and a write does not compile. `Value` states the item type, which
/// is otherwise deduced; a `__device__` lambda needs it under nvcc.
///
///     auto squares = gait::make_transform_iterator(numbers, [](int x) { return x * x; });
///     auto masses = gait::make_transform_iterator(particles, &particle::mass);
///     masses[2] = 1.5f;
template <class It, class F, class Value = void>
class transform_iterator
    : private detail::function_box<F, transform_iterator<It, F, Value>>,
      public detail::adaptor<transform_iterator<It, F, Value>, It,
                             typename detail::transform_result<It, F, Value>::value_type,
                             typename detail::transform_result<It, F, Value>::reference> {
  using result = detail::transform_result<It, F, Value>;
  using argument = detail::item_argument_t<It>;
  using box = detail::function_box<F, transform_iterator>;

public:
  transform_iterator() = default;
  /// It keeps a copy of `f`.
  GAIT_HOST_DEVICE constexpr transform_iterator(It base, F f)
      : box(f), transform_iterator::adaptor(base) {
    check_arguments();
  }

  /// Converts as its base does: from `T*` to `const T*`, say.
  template <class Other, detail::require_twin<Other, It> = 0>
  GAIT_HOST_DEVICE constexpr transform_iterator(const transform_iterator<Other, F, Value>& other)
      : box(static_cast<const typename transform_iterator<Other, F, Value>::box&>(other)),
        transform_iterator::adaptor(other.base()) {
    check_arguments();
  }

private:
  friend iterator_access;
  template <class, class, class>
  friend class transform_iterator;
  template <class, class>
  friend struct detail::lowering;

  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(detail::is_multipass<It>,
                  "The base of a gait::transform_iterator must be a forward iterator or a pointer. "
                  "For a container, pass its begin().");
    static_assert(!detail::is_iterator<It> || detail::is_callable<F, argument>,
                  "The functor of a gait::transform_iterator must be callable with one item of the "
                  "base. To pass a zip's columns as separate arguments, use "
                  "gait::make_zip_transform_iterator.");
    static_assert(result::gives_value,
                  "The functor of a gait::transform_iterator must return the item, not void.");
    static_assert(!detail::is_device_lambda<F> || !std::is_void_v<Value>,
                  "Host code cannot see what a __device__ lambda returns. State the type, as in "
                  "gait::make_transform_iterator<Value>(it, f), or make the lambda "
                  "__host__ __device__.");
  }

  GAIT_HOST_DEVICE constexpr typename result::reference dereference() const {
    if constexpr (detail::is_callable<F, argument> && result::gives_value) {
      GAIT_DETAIL_BEFORE_USER_CALL();
      return box::template call<typename result::reference>(static_cast<argument>(*this->base()));
    } else {
      return {}; // The static_asserts above have said all there is to say.
    }
  }
};

template <class It, class F>
GAIT_DETAIL_GUIDE transform_iterator(It, F) -> transform_iterator<It, detail::functor_t<F>>;

namespace no_adl {

/// Makes a `transform_iterator`.
GAIT_DETAIL_HOST_CLEANUP
template <class Value = void, class It, class F>
GAIT_HOST_DEVICE constexpr transform_iterator<It, detail::functor_t<F>, Value>
make_transform_iterator(It base, F f) {
  return {base, f};
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
