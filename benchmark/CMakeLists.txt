if(NOT GAIT_BUILD_BENCHMARK)
  return()
endif()
if(NOT GAIT_TOOLCHAIN MATCHES "^(cuda|hip)$")
  message(FATAL_ERROR "The benchmark needs a GPU: use the cuda or the hip preset.")
endif()

find_package(benchmark REQUIRED)
set(GAIT_BENCHMARK_SEED 1 CACHE STRING "The seed from which the benchmark's types are drawn")
set(GAIT_BENCHMARK_CCCL "" CACHE PATH "The headers of a further CCCL, to build the peer's ways with too")

if(GAIT_TOOLCHAIN STREQUAL "hip")
  # rocPRIM 6's adjacent difference asks to unroll a loop that Clang cannot.
  add_compile_options(-Wno-pass-failed)
endif()

# A run is the programs for one release of the peer. The first has gait's ways too.
set(runs first)
if(GAIT_BENCHMARK_CCCL)
  list(APPEND runs further)
endif()

foreach(run IN LISTS runs)
  add_library(harness_${run} OBJECT harness/job.cpp harness/main.cpp)
  gait_compile(harness_${run})
  target_link_libraries(harness_${run} PUBLIC benchmark::benchmark)
  target_include_directories(harness_${run} PUBLIC ${GAIT_TOOLCHAIN}
                             $<$<STREQUAL:${run},further>:${GAIT_BENCHMARK_CCCL}>)
  target_compile_definitions(harness_${run} PUBLIC BENCH_SEED=${GAIT_BENCHMARK_SEED}
                             BENCH_FIRST_RUN=$<STREQUAL:${run},first>)
endforeach()

add_custom_target(gait_benchmark)

# add_family(name parts [CUBLAS] [WITHOUT_PEER]): the target benchmark_NAME, which makes RUN/NAME.
# The parts compile side by side. Each spends 8 s on the headers, and should take about 40 s in all.
function(add_family name parts)
  cmake_parse_arguments(PARSE_ARGV 2 arg "CUBLAS;WITHOUT_PEER" "" "")
  add_custom_target(benchmark_${name})
  add_dependencies(gait_benchmark benchmark_${name})
  set(sources "")
  foreach(part RANGE 1 ${parts})
    list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/parts/${name}_${part}.cpp")
    file(CONFIGURE OUTPUT parts/${name}_${part}.cpp CONTENT
         "#define BENCH_PARTS ${parts}\n#define BENCH_PART ${part}\n#include <benchmark/families/${name}.cpp>\n")
  endforeach()
  if(arg_WITHOUT_PEER)
    set(runs first)
  endif()
  foreach(run IN LISTS runs)
    add_executable(${name}_${run} ${sources})
    gait_compile(${name}_${run})
    set_target_properties(${name}_${run} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${run})
    target_link_libraries(${name}_${run} PRIVATE harness_${run})
    if(arg_CUBLAS AND GAIT_TOOLCHAIN STREQUAL "cuda")
      target_link_libraries(${name}_${run} PRIVATE CUDA::cublas)
    endif()
    add_dependencies(benchmark_${name} ${name}_${run})
  endforeach()
endfunction()

# Those with the longest parts come first, so that no core is left idle for long at the end.
add_family(headline 7 CUBLAS)
add_family(tensor_folds 3)
add_family(tensor_copies 5 CUBLAS)
add_family(tensor_scans 2)
add_family(packed 1)
add_family(bitmaps 1)
add_family(records 1)
add_family(scattered 1)
add_family(blocks 1)
add_family(row_maps 2 WITHOUT_PEER)
add_family(passes 1 WITHOUT_PEER)
add_family(flat 5)
add_family(selects 3)
add_family(segments 3)
add_family(scans 3)
