#pragma once

// The runtime's streams and error codes, under one name for both vendors.

#include "../config.hpp"
#include "../detail/linkage.hpp"

#if GAIT_BACKEND_CUDA
#include <cuda_runtime.h>
#endif

#if GAIT_DETAIL_HIP_RUNTIME && GAIT_HAS_GPU
#include <hip/hip_runtime.h>
#elif GAIT_DETAIL_HIP_RUNTIME
#include <hip/hip_runtime_api.h>
#else
#include <cuda_runtime_api.h>
#endif

namespace gait {

// HIP on NVIDIA shares CUDA's streams, and has error codes of its own.
#if GAIT_DETAIL_HIP_RUNTIME
using stream_t = hipStream_t;
using status_t = hipError_t;
inline constexpr status_t success = hipSuccess;
inline constexpr status_t invalid_value = hipErrorInvalidValue;
#else
/// `cudaStream_t` or `hipStream_t`.
using stream_t = cudaStream_t;
/// `cudaError_t` or `hipError_t`. It converts to true if it is an error.
using status_t = cudaError_t;
/// The status of a call that worked.
inline constexpr status_t success = cudaSuccess;
/// The status of a call whose arguments were refused.
inline constexpr status_t invalid_value = cudaErrorInvalidValue;
#endif

} // namespace gait
