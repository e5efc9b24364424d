#pragma once

#include "detail/check_device_code.hpp"
#include "detail/reduce_kernel.hpp"
#include "detail/scratch.hpp"

#if GAIT_HAS_GPU
namespace gait {
namespace detail {

template <class In, class Out, class Op, class T>
struct reduce_trial {
  __device__ __forceinline__ void operator()() {
    accumulator<T, Op> fold{op, init};
    fold.add(detail::read_tile<1>(detail::advanced(in, 1), false));
    detail::assign(*out, fold(init, fold.value));
  }

  In in;
  Out out;
  Op op;
  T init;
};

/// Both forms of reduce. `with_scratch(items, run)` calls `run` with that much room.
template <class In, class Out, class T, class Op, class WithScratch>
status_t reduce_with(const In& in, const Out& out, std::int64_t count, const Op& op, const T& init,
                     stream_t stream, WithScratch with_scratch) {
  constexpr bool converts =
      !is_loadable<In> ||
      std::is_constructible_v<T, std::add_lvalue_reference_t<const value_t<In>>>;
  constexpr auto cause = converts ? shortfall::none : conversion_shortfall<value_t<In>, T>;
  constexpr bool callable = is_callable<Op, const T&, const T&>;
  GAIT_DETAIL_CHECK_INPUT("gait::reduce", In);
  GAIT_DETAIL_CHECK_HALVES("gait::reduce", cause);
  static_assert(cause != shortfall::item_type,
                "gait::reduce converts each item to the type of init, and these do not convert. "
                "Pass another init, or convert them with gait::make_transform_iterator.");
  static_assert(callable, "The operator of gait::reduce must be callable with two values of the "
                          "type of init.");
  static_assert(is_iterator<Out>, "gait::reduce needs an iterator or a pointer as its output.");
  GAIT_DETAIL_CHECK_ASSIGNMENT("gait::reduce", Out, T);
  if constexpr (is_loadable<In> && converts && callable && is_iterator<Out> && accepts<Out, T>) {
    detail::check_device_code<reduce_trial<In, Out, Op, T>>();
    if (count < 0) return invalid_value;
    return detail::with_reduce_cut(in, count, [&](auto cut) {
      const reduce_plan<decltype(cut), T> plan(cut);
      return with_scratch(plan.blocks == 1 ? 0 : plan.blocks, [&](T* partials) {
        return detail::run_reduce(in, out, plan, op, init, partials, stream);
      });
    });
  } else {
    return invalid_value;
  }
}

} // namespace detail

/// Folds `init` and `count` items with `op` into `*out`, asynchronously on `stream`. Each item is
/// first converted to the type of `init`. `op` must be associative and commutative; even if it is
/// only nearly so, as on floats, every run on one device gives the same bits. Scratch memory is
/// allocated in stream order. A negative count is `invalid_value`.
///
///     gait::status_t error = gait::reduce(floats, device_sum, count, gait::plus{}, 0.0);
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce(In in, Out out, std::int64_t count, Op op, T init,
                              stream_t stream = {}) {
  return detail::reduce_with(in, out, count, op, init, stream, [&](std::int64_t items, auto run) {
    return detail::with_own_scratch<T>(items, stream, run);
  });
}

/// The same with the caller's scratch memory. If `scratch` is null it only sets `scratch_bytes`.
template <class In, class Out, class Op, class T>
[[nodiscard]] status_t reduce(void* scratch, std::size_t& scratch_bytes, In in, Out out,
                              std::int64_t count, Op op, T init, stream_t stream = {}) {
  return detail::reduce_with(in, out, count, op, init, stream, [&](std::int64_t items, auto run) {
    return detail::with_given_scratch<T>(scratch, scratch_bytes, items, run);
  });
}

} // namespace gait
#endif
