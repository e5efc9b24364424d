// `a + b`, by a function that holds about 180 registers at once.

#include <gait/config.hpp>

__device__ volatile int zeros[160];

__device__ int add_elsewhere(int a, int b) {
  int held[160];
#pragma unroll
  for (int i = 0; i < 160; ++i) held[i] = zeros[i];
#pragma unroll
  for (int i = 159; i >= 0; --i) a += held[i] * zeros[i];
  return a + b;
}
