#pragma once

// What the old macros of CUB, hipCUB and Thrust have in common.

#include "../../config.hpp"

#define GAIT_DETAIL_MIN(a, b) ((b) < (a) ? (b) : (a))
#define GAIT_DETAIL_MAX(a, b) ((b) > (a) ? (b) : (a))
#define GAIT_DETAIL_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define GAIT_DETAIL_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define GAIT_DETAIL_ROUND_DOWN_NEAREST(x, y) (GAIT_DETAIL_QUOTIENT_FLOOR(x, y) * (y))
#define GAIT_DETAIL_ROUND_UP_NEAREST(x, y) (GAIT_DETAIL_QUOTIENT_CEILING(x, y) * (y))

// The shim needs `#include_next`, so the host compiler is one of these two.
#if defined(__clang__)
#define GAIT_DETAIL_HOST_COMPILER 3
#define GAIT_DETAIL_COMPILER_VERSION                                                               \
  (__clang_major__ * 10000 + __clang_minor__ * 100 + __clang_patchlevel__)
#else
#define GAIT_DETAIL_HOST_COMPILER 2
#define GAIT_DETAIL_COMPILER_VERSION (__GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__)
#endif
