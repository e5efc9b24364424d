#pragma once

// A stand-in for the HIP runtime that runs kernels on the CPU, so that gait's HIP backend and the
// real rocPRIM can be tested under ASan without an AMD GPU. It does not check memory ordering,
// AMD's cross-lane instructions, __host__ and __device__ annotations, or speed.

#include "../hip_on_cpu.hpp"
#include "hip_runtime_api.h"
#include "hip_vector_types.h"

// rocPRIM counts on the real header to bring these in.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <utility>

#define HIP_ON_CPU 1
#define HIP_VERSION_MAJOR 5

// rocPRIM's own switches, set to its paths that need no AMD assembly.
#define ROCPRIM_DISABLE_DPP
#define ROCPRIM_DETAIL_USE_DPP false
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0

// Unless its shared memory is dynamic, a kernel's blocks run one at a time, so a static serves.
// ASan guards the statics of a template only if it has internal linkage.
#define __global__ static
#define __shared__ static
#define HIP_DYNAMIC_SHARED(type, name) void* const name = ::hip_on_cpu::place.shared_memory;
#define __host__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(...)

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                         \
  ::hip_on_cpu::launch(grid, block, shared_bytes, stream, warpSize, [&] { kernel(__VA_ARGS__); })

#if __AMDGCN_WAVEFRONT_SIZE == 64 && !defined(__GFX11__)
#define __GFX9__ 1
#endif

constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE;

inline const dim3& threadIdx = hip_on_cpu::place.thread;
inline const dim3& blockIdx = hip_on_cpu::place.block;
inline const dim3& blockDim = hip_on_cpu::place.block_size;
inline const dim3& gridDim = hip_on_cpu::place.grid_size;

inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int /*device*/) {
  return hip_on_cpu::describe_device(*properties, warpSize);
}

namespace hip_on_cpu {

template <class... Params, std::size_t... I>
void call(void (*kernel)(Params...), void** args, std::index_sequence<I...>) {
  kernel(*static_cast<Params*>(args[I])...);
}

template <class Launch, class... Params>
hipError_t launch_at(Launch launch, void (*kernel)(Params...), const void* address, dim3 grid,
                     dim3 block, void** args, std::size_t shared_bytes, hipStream_t stream) {
  if (address != reinterpret_cast<const void*>(kernel)) die("another kernel is launched");
  return launch(grid, block, shared_bytes, stream, warpSize,
                [&] { hip_on_cpu::call(kernel, args, std::index_sequence_for<Params...>{}); });
}

} // namespace hip_on_cpu

// An address does not say what a kernel's parameters are, so the caller must have it as `kernel`.
#define hipLaunchKernel(...) ::hip_on_cpu::launch_at(::hip_on_cpu::launch, kernel, __VA_ARGS__)
#define hipLaunchCooperativeKernel(...)                                                            \
  ::hip_on_cpu::launch_at(::hip_on_cpu::launch_together, kernel, __VA_ARGS__)

// Barriers and votes.

inline void __syncthreads() { hip_on_cpu::barrier(); }
inline int __syncthreads_and(int yes) { return hip_on_cpu::barrier(yes != 0) ? 1 : 0; }
inline unsigned __lane_id() { return hip_on_cpu::place.rank % warpSize; }
inline unsigned long long __ballot(int vote) { return hip_on_cpu::ballot(vote != 0); }
inline int __any(int vote) { return __ballot(vote) != 0 ? 1 : 0; }
inline int __all(int vote) { return __ballot(vote == 0 ? 1 : 0) == 0 ? 1 : 0; }
inline void __builtin_amdgcn_wave_barrier() { __ballot(0); }

// Shuffles, within aligned groups of `width` lanes. A source outside the group is the lane itself.

inline int __shfl(int value, int source, int width = warpSize) {
  const auto lane = static_cast<int>(__lane_id());
  const int wanted = lane - lane % width + (source & (width - 1));
#if defined(__GFX11__) // There each half of a wave of 64 shuffles by itself.
  return hip_on_cpu::shuffle(value, lane - lane % 32 + wanted % 32);
#else
  return hip_on_cpu::shuffle(value, wanted);
#endif
}

inline int __shfl_up(int value, unsigned delta, int width = warpSize) {
  const int place = static_cast<int>(__lane_id()) % width;
  const int source = place - static_cast<int>(delta);
  return __shfl(value, source >= 0 ? source : place, width);
}

inline int __shfl_down(int value, unsigned delta, int width = warpSize) {
  const int place = static_cast<int>(__lane_id()) % width;
  const int source = place + static_cast<int>(delta);
  return __shfl(value, source < width ? source : place, width);
}

inline int __shfl_xor(int value, int mask, int width = warpSize) {
  const int place = static_cast<int>(__lane_id()) % width;
  return __shfl(value, (place ^ mask) < width ? place ^ mask : place, width);
}

// Bits.

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline unsigned __popcll(unsigned long long bits) {
  return static_cast<unsigned>(__builtin_popcountll(bits));
}
inline int __ffs(unsigned bits) { return __builtin_ffs(static_cast<int>(bits)); }
inline int __ffsll(unsigned long long bits) {
  return __builtin_ffsll(static_cast<long long>(bits));
}

inline unsigned __mbcnt_lo(unsigned bits, unsigned add) {
  const auto below = static_cast<unsigned>((1ULL << __lane_id()) - 1);
  return add + static_cast<unsigned>(__popc(bits & below));
}

inline unsigned __mbcnt_hi(unsigned bits, unsigned add) {
  const auto below = static_cast<unsigned>(((1ULL << __lane_id()) - 1) >> 32);
  return add + static_cast<unsigned>(__popc(bits & below));
}

// Threads take turns only at barriers, votes and sleeps, so every access is atomic and in order.

template <class T>
T atomicExch(T* address, T value) {
  return std::exchange(*address, value);
}

template <class T>
T atomicAdd(T* address, T value) {
  return atomicExch(address, static_cast<T>(*address + value));
}

inline unsigned atomicOr(unsigned* address, unsigned value) {
  return atomicExch(address, *address | value);
}

inline unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value) {
  return atomicExch(address, *address == expected ? value : *address);
}

inline unsigned atomicInc(unsigned* address, unsigned limit) {
  return atomicExch(address, *address >= limit ? 0 : *address + 1);
}

#define __HIP_MEMORY_SCOPE_AGENT 4
#define __hip_atomic_load(address, order, scope) __atomic_load_n(address, order)
#define __hip_atomic_store(address, value, order, scope) __atomic_store_n(address, value, order)

inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}
inline void __builtin_amdgcn_fence(int /*order*/, const char* /*scope*/) {}
// rocPRIM declares this one too, with this linkage.
extern "C" inline void __builtin_amdgcn_s_sleep(int /*time*/) { hip_on_cpu::pause(); }

// rocPRIM names these. They are not defined, so that using one fails to link.
int __builtin_amdgcn_mov_dpp(int, int, int, int, bool);
int __builtin_amdgcn_ds_swizzle(int, int);
int __builtin_amdgcn_ds_permute(int, int);
int __builtin_amdgcn_readfirstlane(int);
int __builtin_amdgcn_readlane(int, int);

// Textures.

template <class Texel>
Texel tex1Dfetch(hipTextureObject_t texture, int index) {
  Texel texel{};
  hip_on_cpu::fetch(texture, index, &texel, sizeof texel);
  return texel;
}

template <class Texel>
void tex1Dfetch(Texel* texel, hipTextureObject_t texture, int index) {
  *texel = tex1Dfetch<Texel>(texture, index);
}
