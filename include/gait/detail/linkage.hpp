#pragma once

// Whatever launches a kernel or calls the runtime stands between these two marks. Each shared
// library may have a runtime of its own, which knows only that library's kernels, so such code is
// hidden from the others. Objects of one program may be built for other GPUs, or with another gait,
// so its names also hold the version and, where the compiler tells them, the architectures.
// Iterators stay outside, so that libraries can pass them to each other.

#include "../version.hpp"

#if defined(_WIN32)
#define GAIT_DETAIL_HIDDEN
#else
#define GAIT_DETAIL_HIDDEN __attribute__((visibility("hidden")))
#endif

#if defined(__CUDA_ARCH_LIST__)
#define GAIT_DETAIL_ARCHITECTURES __CUDA_ARCH_LIST__
#else
#define GAIT_DETAIL_ARCHITECTURES 0
#endif

// Joins up to 24 numbers.
#define GAIT_DETAIL_JOIN(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x,   \
                         ...)                                                                      \
  gait_##a##_##b##_##c##_sm##d##e##f##g##h##i##j##k##l##m##n##o##p##q##r##s##t##u##v##w##x
#define GAIT_DETAIL_BUILD_NAME(...)                                                                \
  GAIT_DETAIL_JOIN(__VA_ARGS__, , , , , , , , , , , , , , , , , , , , , )

#define GAIT_DETAIL_BEGIN_LIBRARY_LOCAL                                                            \
  inline namespace GAIT_DETAIL_BUILD_NAME(GAIT_VERSION_MAJOR, GAIT_VERSION_MINOR,                  \
                                          GAIT_VERSION_PATCH, GAIT_DETAIL_ARCHITECTURES)           \
      GAIT_DETAIL_HIDDEN {
#define GAIT_DETAIL_END_LIBRARY_LOCAL }
