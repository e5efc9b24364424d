#pragma once
#pragma GCC system_header

#if __has_include_next(<cub/util_compiler.cuh>)
#include_next <cub/util_compiler.cuh>
#else
#include <cub/config.cuh>
#endif
