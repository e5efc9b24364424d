#pragma once

#include "../../backend/trial.hpp"
#include "../../detail/parts.hpp"

#if GAIT_HAS_GPU
namespace gait::detail {
GAIT_DETAIL_BEGIN_LIBRARY_LOCAL

template <class T>
using is_function_pointer =
    std::conjunction<std::is_pointer<T>, std::is_function<std::remove_pointer_t<T>>>;

// Not an error, since an address that was fetched from the device has the same type, and works.
template <class Trial>
[[deprecated("A function that host code names has an address on the host, which the device cannot "
             "call. Pass gait's algorithms a functor or a lambda that calls the function.")]] void
warn_of_function_pointer() {}

/// `Trial` holds an algorithm's arguments, and its call uses each of them once, with no branch.
/// It never runs: this only reports, while compiling, what in it the device could not do.
template <class Trial>
void check_device_code() {
  if constexpr (has_part<is_function_pointer, Trial>) detail::warn_of_function_pointer<Trial>();
  backend::compile_trial<Trial>();
}

GAIT_DETAIL_END_LIBRARY_LOCAL
} // namespace gait::detail
#endif
