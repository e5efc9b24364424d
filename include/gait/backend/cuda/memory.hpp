#pragma once

#include "../../array.hpp"
#include "../intrinsics.hpp"
#include "../word_copies.hpp"
#include "runtime.hpp"

namespace gait::detail::backend {

__device__ __forceinline__ unsigned char* dynamic_shared_memory() {
  extern __shared__ __align__(128) unsigned char gait_shared_memory[];
  return gait_shared_memory;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define GAIT_DETAIL_RELAXED ".relaxed.gpu"
#else
#define GAIT_DETAIL_RELAXED ".volatile"
#endif

// NOLINTNEXTLINE(readability-non-const-parameter): it is written.
__device__ __forceinline__ void post(std::uint64_t* pair, const array<std::uint64_t, 2>& values) {
  asm volatile("st" GAIT_DETAIL_RELAXED ".v2.u64 [%0], {%1, %2};"
               :
               : "l"(pair), "l"(values[0]), "l"(values[1])
               : "memory");
}

__device__ __forceinline__ array<std::uint64_t, 2> peek(const std::uint64_t* pair) {
  array<std::uint64_t, 2> values{};
  asm volatile("ld" GAIT_DETAIL_RELAXED ".v2.u64 {%0, %1}, [%2];"
               : "=l"(values[0]), "=l"(values[1])
               : "l"(pair)
               : "memory");
  return values;
}

#undef GAIT_DETAIL_RELAXED

__device__ __forceinline__ void pause() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  __nanosleep(100);
#endif
}

// The assembler sees through an empty statement, so this is a real branch on all the cells. It is
// never taken, as no grid of gait's has a second row.
template <int Count>
__device__ __forceinline__ void await(const array<std::uint32_t, Count>& cells) {
  unsigned mixed = 0;
  GAIT_DETAIL_UNROLL
  for (const std::uint32_t cell : cells) mixed = mixed * blockIdx.y + opaque(cell);
  if (mixed * blockIdx.y != 0) __trap();
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
/// A row that starts within a line of memory is quicker if the cache fetches all of that line.
struct word_copies {
  __device__ __forceinline__ void start(int to, std::int64_t from) const {
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                 :
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(shared + to))),
                   "l"(__cvta_generic_to_global(memory + from))
                 : "memory");
  }

  __device__ __forceinline__ static void finish() {}

  unsigned char* shared;
  const unsigned char* memory;
};

__device__ __forceinline__ void await_word_copies() {
  asm volatile("cp.async.wait_all;" : : : "memory");
}
#else
using word_copies = words_through_registers;

__device__ __forceinline__ void await_word_copies() {}
#endif

} // namespace gait::detail::backend
