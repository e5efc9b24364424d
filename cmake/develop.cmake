# How gait's own programs are built. Each source is a .cpp file, compiled as GAIT_TOOLCHAIN says.

if(NOT GAIT_TOOLCHAIN MATCHES "^(host|cuda|hip|hip-on-cpu)$")
  message(FATAL_ERROR "GAIT_TOOLCHAIN must be host, cuda, hip or hip-on-cpu, not '${GAIT_TOOLCHAIN}'.")
endif()

option(GAIT_BUILD_TESTS "Build the tests, which need GoogleTest" ON)
option(GAIT_BUILD_BENCHMARK "Build the benchmark, which needs Google Benchmark" OFF)
option(GAIT_SAMPLE_COMPOSITIONS "Compile a fifth of the random compositions, where no GPU can run them" OFF)
option(GAIT_SANITIZE "Build with ASan and UBSan (host and hip-on-cpu)" OFF)
set(GAIT_TESTS all CACHE STRING "Which tests to build: short, ci or all. docs/contributing.md has the sets.")
set(GAIT_CCCL_INCLUDE "" CACHE PATH "The headers of a CCCL to use instead of the toolkit's")
set(GAIT_EXPECT "" CACHE STRING "A preprocessor condition on versions that the build must meet")

if(NOT GAIT_TESTS MATCHES "^(short|ci|all)$")
  message(FATAL_ERROR "GAIT_TESTS must be short, ci or all, not '${GAIT_TESTS}'.")
endif()

set(CMAKE_CXX_STANDARD 17 CACHE STRING "The C++ dialect")
set(CMAKE_CUDA_STANDARD ${CMAKE_CXX_STANDARD})
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

enable_language(CXX)
enable_testing()

add_library(gait_develop INTERFACE)
target_link_libraries(gait_develop INTERFACE gait::gait)
target_include_directories(gait_develop INTERFACE "${PROJECT_SOURCE_DIR}")

set(warnings -Wall -Wextra -Wconversion -Wshadow -Werror)
target_compile_options(gait_develop INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${warnings};-Wpedantic>")

# GCC otherwise spends a fifth of its time collecting garbage. The size is in KiB.
set(larger_heap --param=ggc-min-heapsize=1048576)
target_compile_options(gait_develop INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:${larger_heap}>")

if(GAIT_TOOLCHAIN STREQUAL "cuda")
  enable_language(CUDA)
  if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
    # Debian 12's CMake does not know the flag, and would silently compile C++17.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  endif()
  list(JOIN warnings "," host_warnings)
  target_compile_options(gait_develop INTERFACE
    "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--Werror=all-warnings;-Xcompiler=${host_warnings}>"
    "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${warnings}>"
    "$<$<AND:$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>,$<CXX_COMPILER_ID:GNU>>:-Xcompiler=${larger_heap}>")
  if(GAIT_CCCL_INCLUDE)
    # Not a system directory: nvcc would put its own copy first.
    target_include_directories(gait_develop INTERFACE "${GAIT_CCCL_INCLUDE}")
  endif()
endif()

if((GAIT_TOOLCHAIN STREQUAL "hip" OR CMAKE_CUDA_COMPILER_ID STREQUAL "Clang") AND NOT CMAKE_BUILD_TYPE)
  # Unasked, hipcc optimises both sides, and Clang neither. Like nvcc, optimise only the device's,
  # which is much the quickest.
  target_compile_options(gait_develop INTERFACE "SHELL:-O3 -Xarch_host -O0")
endif()

if(GAIT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(gait_develop INTERFACE ${sanitizers})
  target_link_options(gait_develop INTERFACE ${sanitizers})
endif()

if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_subdirectory(test/hip_on_cpu)
endif()

# gait_run_time_compiler links NVRTC or hipRTC, where that is installed and gait supports it.
if(GAIT_TOOLCHAIN STREQUAL "cuda")
  find_package(CUDAToolkit QUIET)
  set(run_time_library CUDA::nvrtc)
  set(run_time_includes ${GAIT_CCCL_INCLUDE} ${CUDAToolkit_INCLUDE_DIRS})
  foreach(directory IN LISTS CUDAToolkit_INCLUDE_DIRS)
    list(APPEND run_time_includes "${directory}/cccl")
  endforeach()
  if(CUDAToolkit_VERSION VERSION_LESS 13)
    unset(run_time_library)
  endif()
elseif(GAIT_TOOLCHAIN STREQUAL "hip")
  find_package(hiprtc CONFIG QUIET)
  set(run_time_library hiprtc::hiprtc)
  find_path(run_time_includes rocprim/rocprim.hpp PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)
  if(hiprtc_VERSION VERSION_LESS 7)
    unset(run_time_library)
  endif()
endif()
if(TARGET "${run_time_library}")
  add_library(gait_run_time_compiler INTERFACE)
  target_link_libraries(gait_run_time_compiler INTERFACE ${run_time_library})
  set(run_time_options "${PROJECT_SOURCE_DIR}/include" ${run_time_includes})
  list(TRANSFORM run_time_options PREPEND -I)
  list(APPEND run_time_options -std=c++${CMAKE_CXX_STANDARD})
endif()

# gait_compile(target [WAVE 32|64]): compiles the target's sources with the chosen toolchain.
function(gait_compile target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WAVE "")
  target_link_libraries(${target} PRIVATE gait_develop)
  if(GAIT_TOOLCHAIN STREQUAL "cuda")
    get_target_property(sources ${target} SOURCES)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CUDA)
  elseif(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
    if(NOT arg_WAVE)
      set(arg_WAVE 64)
    endif()
    target_link_libraries(${target} PRIVATE hip_on_cpu_wave${arg_WAVE})
  endif()
endfunction()
