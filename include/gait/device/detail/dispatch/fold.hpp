#pragma once

#include "accumulator.hpp"
#include "dispatch.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

/// Whether an algorithm that holds its folds in shared memory can write them to `Out`.
template <class In, class Out, class Op, class T>
inline constexpr bool can_write_folds =
    is_foldable<In, Op, T> && is_storable<Out, T> && fits_shared_memory<T>;

/// Calls `run` with `init`, in the type that the fold works in.
template <class In, class Out, class Op, class... OtherUses, class Init, class Run>
status_t dispatch_fold(const Init& init, Run run) {
  using T = accumulator_t<In, Out, Op, Init>;
  detail::check_device_code<reads<In>, folds<value_t<In>, Op, T>, writes<Out, T>, OtherUses...>();
  return detail::keeps_its_value<T, Op>(init) ? run(static_cast<T>(init)) : invalid_value;
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif

#define GAIT_DETAIL_CHECK_FOLDS(function, In, Out, Op, T)                                          \
  GAIT_DETAIL_CHECK_FOLD(function, In, Op, T);                                                     \
  GAIT_DETAIL_CHECK_OUTPUT(function, Out, T)                                                       \
  GAIT_DETAIL_CHECK_HELD(function, T)
