#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/util_deprecated.cuh>)
#include_next <cub/util_deprecated.cuh>
#else
#include <cub/config.cuh>
#endif
