# A toolchain file with which `enable_language(HIP)` works on Debian 12, whose packages spread ROCm
# over /usr where neither CMake nor Clang looks for it. This directory stands for the ROCm root.

set(CMAKE_HIP_COMPILER /usr/lib/llvm-15/bin/clang++)
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${CMAKE_CURRENT_LIST_DIR}")
string(JOIN " " CMAKE_HIP_FLAGS_INIT --rocm-path=/usr --hip-version=5.2.21153
       --hip-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode)
