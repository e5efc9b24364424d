#pragma once
#pragma GCC system_header

#if __has_include_next(<thrust/type_traits/void_t.h>)
#include_next <thrust/type_traits/void_t.h>
#else
#include <thrust/detail/config.h>
#endif
