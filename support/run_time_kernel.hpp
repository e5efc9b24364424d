#pragma once

// Loads and launches a kernel that is compiled while the program runs.

#include "gpu.hpp"
#include "run_time_compiler.hpp"

namespace gpu {

/// Compiles `source` for device 0, and runs its `extern "C"` kernel `name` in one block, to its
/// end.
template <class... Args>
void compile_and_run(const std::string& source, std::vector<std::string> options, const char* name,
                     unsigned threads, Args... args) {
  void* addresses[] = {static_cast<void*>(&args)...};
#if GAIT_BACKEND_CUDA
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  options.push_back("-arch=sm_" + std::to_string(10 * device.major + device.minor));
  const std::string code = compile(source, options).code;
  cudaLibrary_t library{};
  cudaKernel_t kernel{};
  check(cudaLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  check(cudaLibraryGetKernel(&kernel, library, name));
  check(cudaLaunchKernel(static_cast<const void*>(kernel), 1, threads, addresses, 0, nullptr));
  synchronize();
  check(cudaLibraryUnload(library));
#else
  const std::string code = compile(source, options).code;
  hipModule_t library{};
  hipFunction_t kernel{};
  check(hipModuleLoadData(&library, code.data()));
  check(hipModuleGetFunction(&kernel, library, name));
  check(hipModuleLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr, addresses, nullptr));
  synchronize();
  check(hipModuleUnload(library));
#endif
}

} // namespace gpu
