#pragma once

#include "../../array.hpp"
#include "../intrinsics.hpp"
#include "../word_copies.hpp"
#include "runtime.hpp"

namespace gait::detail::backend {

struct alignas(128) shared_line {
  unsigned char bytes[128];
};

__device__ __forceinline__ unsigned char* dynamic_shared_memory() {
  HIP_DYNAMIC_SHARED(shared_line, gait_shared_memory)
  return reinterpret_cast<unsigned char*>(gait_shared_memory);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written.
__device__ __forceinline__ void post(std::uint64_t* pair, const array<std::uint64_t, 2>& values) {
  __hip_atomic_store(pair, values[0], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __hip_atomic_store(pair + 1, values[1], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ __forceinline__ array<std::uint64_t, 2> peek(const std::uint64_t* pair) {
  return {{__hip_atomic_load(pair, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT),
           __hip_atomic_load(pair + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)}};
}

__device__ __forceinline__ void pause() { __builtin_amdgcn_s_sleep(2); }

template <int Count>
__device__ __forceinline__ void await(const array<std::uint32_t, Count>& cells) {
  GAIT_DETAIL_UNROLL
  for (const std::uint32_t cell : cells) empty_read(cell);
  asm volatile("" : : : "memory");
}

using word_copies = words_through_registers;

__device__ __forceinline__ void await_word_copies() {}

} // namespace gait::detail::backend
