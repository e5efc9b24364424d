#pragma once

/// \file
/// What the compiler at hand can do.

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "gait needs C++17 or later: compile with -std=c++17."
#endif

// The compiler chooses the backend. HIP on NVIDIA compiles with nvcc, and so gets CUB.
#if defined(__CUDACC__)
#define GAIT_BACKEND_CUDA 1
#define GAIT_BACKEND_HIP 0
#elif defined(__HIPCC__) || defined(__HIPCC_RTC__)
#define GAIT_BACKEND_CUDA 0
#define GAIT_BACKEND_HIP 1
#else
#define GAIT_BACKEND_CUDA 0 ///< 1 if the compiler is for NVIDIA, and otherwise 0.
#define GAIT_BACKEND_HIP 0  ///< 1 if the compiler is for AMD, and otherwise 0.
#endif

/// 1 under either backend, and 0 under a host compiler.
#define GAIT_HAS_GPU (GAIT_BACKEND_CUDA || GAIT_BACKEND_HIP)

// NVRTC and hipRTC compile kernels alone, and have no runtime to call.
#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define GAIT_HAS_HOST 0
#else
#define GAIT_HAS_HOST 1 ///< 0 under NVRTC and hipRTC, and otherwise 1.
#endif

// NVRTC has no standard library, and hipRTC cannot compile rocPRIM.
#define GAIT_DETAIL_HAS_PRIMITIVES (GAIT_HAS_HOST || !GAIT_BACKEND_HIP)
#define GAIT_DETAIL_HAS_STD (GAIT_HAS_HOST || !GAIT_BACKEND_CUDA)

#if GAIT_BACKEND_HIP && GAIT_HAS_HOST
#include <hip/hip_runtime.h>
#endif

// A kernel that can fail an assertion is slower, so the device checks only under nvcc's -G.
#if GAIT_HAS_HOST && !(defined(__AMDGCN__) && defined(__HIP_DEVICE_COMPILE__)) &&                  \
    (!defined(__CUDA_ARCH__) || defined(__CUDACC_DEBUG__))
#include <cassert>
#define GAIT_DETAIL_ASSERT(condition, message) assert((condition) && (message))
#else
#define GAIT_DETAIL_ASSERT(condition, message) static_cast<void>(0)
#endif

#if GAIT_BACKEND_HIP || defined(__HIP_PLATFORM_NVIDIA__) ||                                        \
    (!GAIT_HAS_GPU && defined(__HIP_PLATFORM_AMD__))
#define GAIT_DETAIL_HIP_RUNTIME 1
#else
#define GAIT_DETAIL_HIP_RUNTIME 0
#endif

#if GAIT_HAS_GPU
/// `__host__ __device__`, or nothing under a host compiler.
#define GAIT_HOST_DEVICE __host__ __device__
#define GAIT_DETAIL_INLINE __forceinline__
#else
#define GAIT_HOST_DEVICE
#define GAIT_DETAIL_INLINE inline
#endif

// Before version 22, Clang keeps a deduction guide from kernels unless it is marked.
#if defined(__clang__) && !defined(__NVCC__) && __clang_major__ < 22
#define GAIT_DETAIL_GUIDE GAIT_HOST_DEVICE
#else
#define GAIT_DETAIL_GUIDE
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define GAIT_DETAIL_DEVICE_PASS 1
#else
#define GAIT_DETAIL_DEVICE_PASS 0
#endif

// A tile stays in registers only if every index into it is a constant.
#if defined(__CUDA_ARCH__) || defined(__AMDGCN__)
#define GAIT_DETAIL_UNROLL _Pragma("unroll")
#define GAIT_DETAIL_NO_UNROLL _Pragma("unroll 1")
#else
#define GAIT_DETAIL_UNROLL
#define GAIT_DETAIL_NO_UNROLL
#endif

// Clang merges what several branches have in common. It may then split a struct of four integers,
// though not a vector, or read an array by a run-time index, and so from memory.
#if defined(__clang__) && !defined(__NVCC__)
#define GAIT_DETAIL_MERGES_BRANCHES 1
#else
#define GAIT_DETAIL_MERGES_BRANCHES 0
#endif

// Clang calls a long lambda out of line, and its tile then passes through memory. The first mark is
// for a lambda, and the second for a function that calls one.
#if GAIT_DETAIL_MERGES_BRANCHES && GAIT_DETAIL_DEVICE_PASS && GAIT_HAS_GPU
#define GAIT_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define GAIT_DETAIL_INLINE_CALLS __attribute__((flatten))
#else
#define GAIT_DETAIL_INLINE_LAMBDA
#define GAIT_DETAIL_INLINE_CALLS
#endif

// NVIDIA can switch a load off for some lanes. AMD branches around it, and whatever uses the item
// within that branch waits for it before the next load starts.
#define GAIT_DETAIL_BRANCHES_AROUND_LOADS GAIT_BACKEND_HIP

// For AMD, Clang returns a struct of just one bool as a bit, reads that back as a byte, and needs
// scratch memory for it.
#define GAIT_DETAIL_SPILLS_ONE_BOOL GAIT_BACKEND_HIP

// Memory is read and written as words, whatever its items are. MSVC lets any type alias any other.
#if defined(_MSC_VER) && !defined(__clang__)
#define GAIT_DETAIL_MAY_ALIAS
#define GAIT_DETAIL_ALIASING(alignment) alignas(alignment)
#else
#define GAIT_DETAIL_MAY_ALIAS __attribute__((may_alias))
#define GAIT_DETAIL_ALIASING(alignment) __attribute__((may_alias, aligned(alignment)))
#endif
#if GAIT_DETAIL_MERGES_BRANCHES
#define GAIT_DETAIL_VECTOR(bytes) __attribute__((vector_size(bytes)))
#endif

// Between these marks a number narrows without a warning.
#if defined(__GNUC__)
#define GAIT_DETAIL_BEGIN_NARROWING                                                                \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"")                \
      _Pragma("GCC diagnostic ignored \"-Wfloat-conversion\"")                                     \
          _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")
#define GAIT_DETAIL_END_NARROWING _Pragma("GCC diagnostic pop")
#else
#define GAIT_DETAIL_BEGIN_NARROWING
#define GAIT_DETAIL_END_NARROWING
#endif

// Between these marks, Clang does not warn of a loop that is too long for it to unroll. The
// iterators decide that, and their user can do nothing about it.
#if defined(__clang__) && !defined(__NVCC__)
#define GAIT_DETAIL_BEGIN_LONG_LOOPS                                                               \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wpass-failed\"")
#define GAIT_DETAIL_END_LONG_LOOPS _Pragma("clang diagnostic pop")
#else
#define GAIT_DETAIL_BEGIN_LONG_LOOPS
#define GAIT_DETAIL_END_LONG_LOOPS
#endif

// nvcc warns when a host-device template calls host-only code, such as std::vector::iterator, even
// if it never runs on the device. That warning is all that tells of a kernel which does make the
// call, and so does nothing. If a user turns it off, it is off between the first two marks. That
// for a destructor which runs implicitly has no place in the source, and needs the third.
#if defined(__NVCC_DIAG_PRAGMA_SUPPORT__) && GAIT_HAS_HOST && defined(GAIT_NO_HOST_CALL_WARNINGS)
#define GAIT_DETAIL_BEGIN_HOST_CALLS                                                               \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 20011, 20012, 20013, 20014, 20015")
#define GAIT_DETAIL_END_HOST_CALLS _Pragma("nv_diagnostic pop")
#define GAIT_DETAIL_HOST_CLEANUP _Pragma("nv_exec_check_disable")
#else
#define GAIT_DETAIL_HOST_CLEANUP
#define GAIT_DETAIL_BEGIN_HOST_CALLS
#define GAIT_DETAIL_END_HOST_CALLS
#endif

// For a function that the host gives its containers, or one of gait's own visitors.
#if defined(__NVCC__) && GAIT_HAS_HOST
#define GAIT_DETAIL_MAY_CALL_THE_HOST _Pragma("nv_exec_check_disable")
#else
#define GAIT_DETAIL_MAY_CALL_THE_HOST
#endif

// nvcc removes every call of a function that does nothing before it calls host code, and with it
// the evidence that backend/cuda/trial.hpp looks for. This is something, and makes no instruction.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define GAIT_DETAIL_BEFORE_USER_CALL() __builtin_assume(true)
#else
#define GAIT_DETAIL_BEFORE_USER_CALL() static_cast<void>(0)
#endif

// Declared here, so that what gait knows of them does not depend on which headers a file includes.
#if GAIT_HAS_GPU
struct __half;
struct __half2;
#endif
#if GAIT_BACKEND_CUDA
struct __nv_bfloat16;
struct __nv_bfloat162;
#elif GAIT_BACKEND_HIP
struct __hip_bfloat16;
struct __hip_bfloat162;
#endif

namespace gait::detail {

template <class T>
inline constexpr bool is_half = false;
template <class T>
inline constexpr bool is_pair_of_halves = false;
#if GAIT_HAS_GPU
template <>
inline constexpr bool is_half<__half> = true;
template <>
inline constexpr bool is_pair_of_halves<__half2> = true;
#endif
#if GAIT_BACKEND_CUDA
template <>
inline constexpr bool is_half<__nv_bfloat16> = true;
template <>
inline constexpr bool is_pair_of_halves<__nv_bfloat162> = true;
#elif GAIT_BACKEND_HIP
template <>
inline constexpr bool is_half<__hip_bfloat16> = true;
template <>
inline constexpr bool is_pair_of_halves<__hip_bfloat162> = true;
#endif

// nvcc gives the host compiler a stand-in for an annotated lambda. Its traits differ from those
// that the device compiler sees, and for a `__device__` lambda its result type is made up.
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
template <class F>
inline constexpr bool is_device_lambda = __nv_is_extended_device_lambda_closure_type(F);
template <class F>
inline constexpr bool is_annotated_lambda =
    is_device_lambda<F> || __nv_is_extended_host_device_lambda_closure_type(F);
#else
template <class F>
inline constexpr bool is_device_lambda = false;
template <class F>
inline constexpr bool is_annotated_lambda = false;
#endif

} // namespace gait::detail
