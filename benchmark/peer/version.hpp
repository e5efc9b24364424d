#pragma once

#include <gait/config.hpp>

#include <string>

#if GAIT_BACKEND_CUDA
#include <cub/version.cuh>
#else
#include <rocprim/rocprim_version.hpp>
#endif

namespace bench::peer {

inline std::string version() {
#if GAIT_BACKEND_CUDA
  const std::string library = "CCCL ";
  constexpr int number = CUB_VERSION;
#else
  const std::string library = "rocPRIM ";
  constexpr int number = ROCPRIM_VERSION;
#endif
  return library + std::to_string(number / 100000) + '.' + std::to_string(number / 100 % 1000) +
         '.' + std::to_string(number % 100);
}

} // namespace bench::peer
