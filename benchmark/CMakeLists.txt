if(NOT GAIT_BUILD_BENCHMARK)
  return()
endif()
if(NOT GAIT_TOOLCHAIN MATCHES "^(cuda|hip)$")
  message(FATAL_ERROR "The benchmark needs a GPU: use the cuda or the hip preset.")
endif()

find_package(benchmark REQUIRED)
set(GAIT_BENCHMARK_BITS 8 16 32 64 CACHE STRING "The item widths to build the benchmark for")

# CCCL 3.4 deprecates its texture iterator, and has nothing in its place.
add_compile_definitions(CCCL_IGNORE_DEPRECATED_API)

if(GAIT_TOOLCHAIN STREQUAL "hip")
  # rocPRIM 6's adjacent difference asks to unroll a loop that Clang cannot.
  add_compile_options(-Wno-pass-failed)
endif()

add_executable(gait_benchmark harness.cpp applications.cpp packed.cpp sizes.cpp)
gait_compile(gait_benchmark)
target_link_libraries(gait_benchmark PRIVATE benchmark::benchmark)

# One object for each job and width, so that they compile side by side.
function(add_part name source)
  add_library(gait_benchmark_${name} OBJECT ${source})
  gait_compile(gait_benchmark_${name})
  target_compile_definitions(gait_benchmark_${name} PRIVATE ${ARGN})
  target_link_libraries(gait_benchmark PRIVATE gait_benchmark_${name})
endfunction()

foreach(bits IN LISTS GAIT_BENCHMARK_BITS)
  foreach(job difference block copy sum)
    add_part(${job}${bits} grid.cpp BENCH_JOB=${job}_job BENCH_ITEM=std::uint${bits}_t)
  endforeach()
  foreach(part scattered compositions outputs ordered segments tensors)
    add_part(${part}${bits} ${part}.cpp BENCH_ITEM=std::uint${bits}_t)
  endforeach()
endforeach()
