#pragma once
#pragma GCC system_header

#include_next <cub/thread/thread_operators.cuh>

// On integers the old Min and Max are libcu++'s, and may take their fast paths. The traits that say
// so are private, so this is only for releases that are known to have them.
#if CUB_VERSION >= 300100 && CUB_VERSION < 300700 && !defined(GAIT_SHIM_NO_OPERATORS)
CUB_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_cuda_minimum_v<::gait::detail::old_cub::Min, T> =
    ::cuda::std::is_integral_v<T>;
template <class T>
inline constexpr bool is_cuda_maximum_v<::gait::detail::old_cub::Max, T> =
    ::cuda::std::is_integral_v<T>;

} // namespace detail
CUB_NAMESPACE_END
#endif
