#pragma once

#include "../collective/allreduce.hpp"
#include "detail/dispatch/accumulator.hpp"
#include "detail/schedule/thread_fold.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

// Each check here is instantiated once for all the kernels, so a mistake is reported once.

/// A user's function of one item. If that is a tuple, it may take the fields as its arguments.
template <class F, class Item, class Fields = std::make_index_sequence<arity<Item>>>
struct item_function;

template <class F, class Item, std::size_t... Nth>
struct item_function<F, Item, std::index_sequence<Nth...>> {
  static constexpr bool takes_item = can_call<F&, const Item&>;
  static constexpr bool is_valid =
      takes_item || (sizeof...(Nth) > 0 && can_call<F&, get_t<Nth, const Item&>...>);

  __device__ static void check() {
    static_assert(is_valid,
                  "A function that is given to a row of gait::transform_rows must be callable with "
                  "an item of the input, or with one argument for each column of a zip.");
  }

  __device__ __forceinline__ auto operator()(const Item& item) const {
    if constexpr (takes_item) {
      return call(item);
    } else if constexpr (is_valid) {
      return call(gait::get<Nth>(item)...);
    }
  }

  template <class... Args>
  __device__ __forceinline__ auto call(const Args&... args) const {
    return detail::call_as<remove_cvref_t<call_result_t<F, const Args&...>>>(f, args...);
  }

  const F& f;
};

template <class Item, class Op, class Init>
struct row_fold {
  using in = const Item*;
  using type = accumulator_t<in, Item*, Op, Init>;

  static constexpr bool is_valid = is_foldable<in, Op, Init> && fits_shared_memory<Init>;

  __device__ static void check() {
    GAIT_DETAIL_CHECK_FOLD("A row of gait::transform_rows", in, Op, Init);
    static_assert(fits_shared_memory<Init>, "A row of gait::transform_rows folds no value "
                                            "of over 128 bytes. Fold one field at a time.");
    static_assert(
        always_keeps_its_value<type, Op, Init>,
        "This fold of a row is in an integer of 64 bits, in which init may have no value. "
        "Give init the type of the items.");
  }
};

template <class Out, class T>
__device__ void check_row_result() {
  GAIT_DETAIL_CHECK_OUTPUT("A row of gait::transform_rows", Out, T);
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace detail

GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// What the functor of `transform_rows` is given. Several threads hold the row, and all of them
/// must make the same folds and the same write, in that order.
template <class Item, class Out, class Held>
class row_view {
public:
  /// An item of the input.
  using value_type = Item;

  /// Only `transform_rows` makes one.
  __device__ explicit row_view(Held& held) : held_(held) {}

  /// The number of the row.
  __device__ __forceinline__ std::int64_t index() const { return held_.index; }
  /// Its width.
  __device__ __forceinline__ std::int64_t size() const { return held_.width; }

  /// The fold of `init` and `f` of each item, which every thread gets. `op` is associative and
  /// commutative. The fold is in the type of `init`, unless that is a number too narrow for them.
  template <class F, class Op, class Init>
  __device__ __forceinline__ auto transform_reduce(F f, Op op, Init init) const {
    using function = detail::item_function<F, Item>;
    function::check();
    if constexpr (function::is_valid) {
      using fold = detail::row_fold<result_t<F>, Op, Init>;
      using T = typename fold::type;
      fold::check();
      if constexpr (fold::is_valid) {
        return held_.fold(function{f}, detail::fold_in_any_order<T>(op), static_cast<T>(init));
      } else {
        return init;
      }
    } else {
      return init;
    }
  }

  /// `transform_reduce` of the items as they are.
  template <class Op, class Init>
  __device__ __forceinline__ auto reduce(Op op, Init init) const {
    return transform_reduce(identity{}, op, init);
  }

  /// `it[index()] = value`, by one of the threads.
  template <class It, class T>
  __device__ __forceinline__ void set(It it, const T& value) const {
    detail::check_row_result<It, T>();
    if constexpr (detail::is_storable<It, T>) {
      if (held_.is_first()) detail::assign(*detail::advanced(it, index()), value);
    }
  }

  /// Sets each item of the output's row to `f` of the input's.
  template <class F>
  __device__ __forceinline__ void write(F f) const {
    using function = detail::item_function<F, Item>;
    function::check();
    if constexpr (function::is_valid) {
      detail::check_row_result<Out, result_t<F>>();
      if constexpr (detail::is_storable<Out, result_t<F>>) held_.write(function{f});
    }
  }

private:
  template <class F>
  using result_t = detail::call_result_t<detail::item_function<F, Item>, const Item&>;

  Held& held_;
};

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait
#endif
