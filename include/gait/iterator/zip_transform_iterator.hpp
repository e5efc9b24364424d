#pragma once

#include "transform_iterator.hpp"
#include "zip_iterator.hpp"

GAIT_DETAIL_BEGIN_HOST_CALLS
namespace gait {
namespace detail {

/// Calls `F` with the items of a tuple as separate arguments. `Value` is the stated result, if any.
template <class F, class Value, class Indices>
class spread;

template <class F, class Value, std::size_t... Nth>
class spread<F, Value, std::index_sequence<Nth...>>
    : function_box<F, spread<F, Value, std::index_sequence<Nth...>>> {
  using box = function_box<F, spread>;

  template <class Row>
  struct deduced {
    using result = call_result_t<F, argument_t<get_t<Nth, const Row&>>...>;
    static constexpr bool writable = std::is_lvalue_reference_v<result> &&
                                     !std::is_const_v<std::remove_reference_t<result>> &&
                                     can_call<const F&, argument_t<get_t<Nth, const Row&>>...>;
    // Any other reference might point into an argument that lives only as long as the call.
    using type = std::conditional_t<writable, result, remove_cvref_t<result>>;
  };

  template <class Row>
  using result_t = typename std::conditional_t<std::is_void_v<Value>, deduced<Row>,
                                               std::enable_if<true, Value>>::type;

public:
  using box::box;

  template <class Row, require<is_callable<F, argument_t<get_t<Nth, const Row&>>...>> = 0>
  GAIT_HOST_DEVICE constexpr result_t<Row> operator()(const Row& row) const {
    return box::template call<result_t<Row>>(
        static_cast<argument_t<get_t<Nth, const Row&>>>(gait::get<Nth>(row))...);
  }
};

template <class F, class Value, class... Its>
struct zip_transform {
  static constexpr bool callable = is_callable<F, argument_t<reference_t<Its>>...>;
  using function = spread<F, Value, std::index_sequence_for<Its...>>;
  using composition = transform_iterator<zip_iterator<Its...>, function, Value>;
  // Misuse gets a harmless base, and so stops at the static_assert that explains it.
  using type = std::conditional_t<callable && !(is_device_lambda<F> && std::is_void_v<Value>),
                                  composition, int*>;
};

} // namespace detail

/// Reads as `f(a[i], b[i], ...)`: a transform of a zip whose functor takes the columns' items as
/// separate arguments. `Value` is the item type, or void to deduce it, as for `transform_iterator`.
///
///     auto times = [](float x, float y) { return x * y; };
///     auto products = gait::make_zip_transform_iterator(times, a, b);
///     float dot = std::accumulate(products, products + count, 0.0f);
template <class Value, class F, class... Its>
class zip_transform_iterator
    : public detail::adaptor<zip_transform_iterator<Value, F, Its...>,
                             typename detail::zip_transform<F, Value, Its...>::type> {
  using parts = detail::zip_transform<F, Value, Its...>;

public:
  zip_transform_iterator() = default;
  /// It keeps a copy of `f`.
  GAIT_HOST_DEVICE constexpr explicit zip_transform_iterator(F f, Its... columns)
      : zip_transform_iterator::adaptor(compose(f, columns...)) {
    check_arguments();
  }

  /// Converts as its columns do: from `T*` to `const T*`, say.
  template <class... Others,
            detail::require<detail::are_twins<tuple<Others...>, tuple<Its...>>> = 0>
  GAIT_HOST_DEVICE constexpr zip_transform_iterator(
      const zip_transform_iterator<Value, F, Others...>& other)
      : zip_transform_iterator::adaptor(
            static_cast<const typename zip_transform_iterator<Value, F, Others...>::adaptor&>(other)
                .base()) {
    check_arguments();
  }

  /// The columns' iterators, at the current position.
  GAIT_HOST_DEVICE constexpr const tuple<Its...>& base() const {
    return zip_transform_iterator::adaptor::base().base().base();
  }

private:
  GAIT_HOST_DEVICE static constexpr void check_arguments() {
    static_assert(parts::callable, "The functor of a gait::zip_transform_iterator must be callable "
                                   "with one item of each column, as separate arguments.");
    static_assert(!detail::is_device_lambda<F> || !std::is_void_v<Value>,
                  "Host code cannot see what a __device__ lambda returns. State the type, as in "
                  "gait::make_zip_transform_iterator<Value>(f, a, b), or make the lambda "
                  "__host__ __device__.");
  }

  GAIT_HOST_DEVICE static constexpr typename parts::type compose(const F& f,
                                                                 const Its&... columns) {
    if constexpr (std::is_pointer_v<typename parts::type>) {
      return nullptr;
    } else {
      return {zip_iterator<Its...>(columns...), typename parts::function(f)};
    }
  }
};

template <class F, class... Its>
GAIT_DETAIL_GUIDE zip_transform_iterator(F, Its...) -> zip_transform_iterator<void, F, Its...>;

namespace no_adl {

/// Makes a `zip_transform_iterator`.
GAIT_DETAIL_HOST_CLEANUP
template <class Value = void, class F, class... Its>
GAIT_HOST_DEVICE constexpr zip_transform_iterator<Value, F, Its...>
make_zip_transform_iterator(F f, Its... columns) {
  return zip_transform_iterator<Value, F, Its...>(f, columns...);
}

} // namespace no_adl
} // namespace gait
GAIT_DETAIL_END_HOST_CALLS
