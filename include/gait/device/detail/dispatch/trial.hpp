#pragma once

#include "../../../backend/trial.hpp"
#include "../../../detail/fold.hpp"
#include "../../../detail/parts.hpp"
#include "../../../tile/load.hpp"

// An algorithm lists what it does with its arguments, from the uses below. Each does that once,
// with no branch, and never runs.

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class In>
struct reads {
  __device__ __forceinline__ void operator()() {
    static_cast<void>(detail::read_tile<1>(detail::advanced(in, 1), false));
  }
  In in;
};

template <class Out, class T>
struct writes {
  __device__ __forceinline__ void operator()() {
    if constexpr (is_random_access<Out>)
      static_cast<void>(detail::lower<use::writing>(detail::advanced(out, 1)));
    detail::assign(*out, static_cast<const T&>(item));
  }
  Out out;
  T item;
};

template <class Item, class Op, class T>
struct folds {
  __device__ __forceinline__ void operator()() { value = fold(value, fold.of(item)); }
  array<Item, 1> item;
  folder<T, Op> fold;
  T value;
};

/// Calls `F` as a predicate on an item, or on two.
template <class F, class Item, class... Other>
struct tests {
  __device__ __forceinline__ void operator()() {
    const Item& read = item;
    result = static_cast<bool>(f(read, static_cast<const Other&>(read)...));
  }
  F f;
  Item item;
  bool result;
};

template <class Item, class Op, class Out>
struct subtracts {
  __device__ __forceinline__ void operator()() {
    const Item& read = item;
    detail::assign(*out, op(read, read));
  }
  Item item;
  Op op;
  Out out;
};

/// Writes what `F` makes of a value and a rank.
template <class Value, class F, class Out>
struct expands {
  __device__ __forceinline__ void operator()() {
    using result = remove_cvref_t<call_result_t<F, const Value&, std::int64_t>>;
    writes<Out, result>{
        out, detail::call_as<result>(f, static_cast<const Value&>(value), std::int64_t{0})}();
  }
  Value value;
  F f;
  Out out;
};

template <class... Uses>
struct trial {
  __device__ __forceinline__ void operator()() { (take<Uses>()(), ...); }

  template <class Use>
  __device__ __forceinline__ Use& take() {
    return *static_cast<Use*>(anywhere);
  }
  void* anywhere;
};

template <class T>
using is_function_pointer =
    std::conjunction<std::is_pointer<T>, std::is_function<std::remove_pointer_t<T>>>;

// Not an error, since an address that was fetched from the device has the same type, and works.
template <class Trial>
[[deprecated("A function that host code names has an address on the host, which the device cannot "
             "call. Pass gait's algorithms a functor or a lambda that calls the function.")]] void
warn_of_function_pointer() {}

/// Reports, while compiling, what in the `Uses` the device could not do.
template <class... Uses>
void check_device_code() {
  if constexpr (has_part<is_function_pointer, trial<Uses...>>)
    detail::warn_of_function_pointer<trial<Uses...>>();
  backend::compile_trial<trial<Uses...>>();
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
