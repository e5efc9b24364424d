#pragma once

// Compiles a kernel's source while the program runs, with NVRTC or hipRTC. It needs no GPU.

#include <stdexcept>
#include <string>
#include <vector>

#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hiprtc.h>
#define RTC(name) hiprtc##name
#else
#include <nvrtc.h>
#define RTC(name) nvrtc##name
#endif

namespace gpu {

struct compiled {
  std::string code; ///< Machine code, ready to be loaded.
  std::string log;  ///< The compiler's warnings.
};

/// Throws the compiler's messages if it fails.
inline compiled compile(const std::string& source, const std::vector<std::string>& options) {
  const auto check = [](RTC(Result) result, const std::string& log = "") {
    if (result != 0) throw std::runtime_error(RTC(GetErrorString)(result) + ("\n" + log));
  };
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());

  RTC(Program) program{};
  check(RTC(CreateProgram)(&program, source.c_str(), "kernel.cpp", 0, nullptr, nullptr));
  const auto fetch = [&](auto get_size, auto get) {
    std::size_t size = 0;
    check(get_size(program, &size));
    std::string bytes(size, '\0');
    if (size > 0) check(get(program, bytes.data()));
    return bytes;
  };

  const auto outcome = RTC(CompileProgram)(program, static_cast<int>(words.size()), words.data());
  compiled result;
  result.log = fetch(RTC(GetProgramLogSize), RTC(GetProgramLog));
  result.log.erase(result.log.find_last_not_of('\0') + 1);
  if (outcome == 0) {
#if defined(__HIP_PLATFORM_AMD__)
    result.code = fetch(hiprtcGetCodeSize, hiprtcGetCode);
#else
    result.code = fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN);
#endif
  }
  check(RTC(DestroyProgram)(&program));
  check(outcome, result.log);
  return result;
}

} // namespace gpu
