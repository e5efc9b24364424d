if(NOT GAIT_BUILD_TESTS)
  return()
endif()

find_package(GTest REQUIRED)
if(GAIT_TOOLCHAIN STREQUAL "hip")
  find_package(rocthrust CONFIG QUIET)
endif()

# add_program(target wave setting...): a test program, and a run of it with each setting.
function(add_program target wave)
  # One translation unit, as reading the headers takes as long as most files' tests do. CMake's own
  # unity build covers CUDA only from 3.31 on.
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  file(GENERATE OUTPUT "${source}" CONTENT "$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_LINES>,>")
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
  gait_compile(${target} WAVE ${wave})

  foreach(setting IN LISTS ARGN)
    string(REGEX REPLACE "_ORDER=forward|ORDER=|=" "" run ${target}_${setting})
    add_test(NAME ${run} COMMAND ${target} --gtest_brief=1
             "--gtest_output=xml:${PROJECT_BINARY_DIR}/results/${run}.xml")
    set_tests_properties(${run} PROPERTIES ENVIRONMENT HIP_ON_CPU_${setting} LABELS suite)
  endforeach()
endfunction()

# add_suite(name SOURCES ... [LINK ...] [OPTIONS ...] [COLLECTIVE] [EACH_ROCM] [LONG]): one program,
# and its runs. The threads of a COLLECTIVE suite work together, so the CPU stand-in runs it at both
# wave sizes, in several orders. It runs an EACH_ROCM suite as each release of the runtime. A LONG
# suite runs there for longer than it takes to optimise.
function(add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLLECTIVE;EACH_ROCM;LONG" "" "SOURCES;LINK;OPTIONS")
  set(waves 64)
  set(settings ORDER=forward)
  if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu" AND arg_COLLECTIVE)
    list(APPEND waves 32)
    list(APPEND settings ORDER=reverse ORDER=shuffled)
  elseif(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu" AND arg_EACH_ROCM)
    list(APPEND settings ROCM=6 ROCM=7)
  endif()

  if(arg_LONG AND GAIT_TOOLCHAIN STREQUAL "hip-on-cpu" AND NOT CMAKE_BUILD_TYPE)
    # Clang's back end for -O0 makes code as fast, under the sanitizers, in two thirds of the time.
    list(APPEND arg_OPTIONS -Og -fno-inline-functions
         "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -fast-isel -mllvm -optimize-regalloc=false>")
  endif()
  if(GAIT_QUICK AND CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    # nvcc is slowest at what the suites share, so those of a directory become one.
    string(REGEX MATCH "^[a-z]+" name "${arg_SOURCES}")
  endif()
  list(TRANSFORM arg_SOURCES REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")

  foreach(wave IN LISTS waves)
    string(REPLACE "_wave64" "" target ${name}_test_wave${wave})
    if(NOT TARGET ${target})
      add_program(${target} ${wave} ${settings})
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INCLUDE_LINES ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${arg_LINK})
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
  endforeach()
endfunction()

include(checks/checks.cmake)

add_suite(iterator SOURCES iterator/laws_test.cpp iterator/elements_test.cpp)
add_suite(tile SOURCES tile/paths_test.cpp)

if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_suite(host SOURCES iterator/transform_test.cpp iterator/zip_test.cpp iterator/positions_test.cpp
                         iterator/conversions_test.cpp iterator/range_test.cpp iterator/shapes_test.cpp
                         iterator/proxies_test.cpp interop/std_test.cpp)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CXX_STANDARD GREATER_EQUAL 20)
    # nvcc warns of the constexpr destructor in a tile of std::string, from no place in the source
    # that a pragma could mark.
    set(allow_destructor --diag-suppress=20015)
  endif()
  add_suite(composition SOURCES tile/composition_test.cpp OPTIONS ${allow_destructor})
endif()
if(GAIT_TOOLCHAIN STREQUAL "host")
  return()
endif()

add_suite(block COLLECTIVE SOURCES block/difference_test.cpp block/discontinuity_test.cpp
                                   block/load_store_test.cpp block/scan_test.cpp compat/block_test.cpp)
add_suite(device COLLECTIVE LONG SOURCES device/paths_test.cpp device/contract_test.cpp
                                         device/aliasing_test.cpp device/items_test.cpp)
add_suite(ordered COLLECTIVE LONG SOURCES device/scan_test.cpp device/select_test.cpp)
add_suite(segments COLLECTIVE LONG SOURCES device/segments_test.cpp)
add_suite(shaped COLLECTIVE LONG SOURCES device/shaped_test.cpp device/packed_test.cpp)
add_suite(ranges SOURCES device/ranges_test.cpp device/recipes_test.cpp)
add_suite(property SOURCES device/property_test.cpp
                   OPTIONS $<$<BOOL:${GAIT_SAMPLE_COMPOSITIONS}>:-DTEST_STEP=5>)
add_suite(texture EACH_ROCM SOURCES device/texture_test.cpp)
add_suite(vendor COLLECTIVE SOURCES interop/vendor_test.cpp)
add_suite(compat SOURCES compat/old_style_test.cpp compat/old_names_test.cpp compat/old_thrust_test.cpp
                         compat/iterators_test.cpp LINK gait::cub_compat)

if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_suite(errors EACH_ROCM SOURCES device/errors_test.cpp)
  add_suite(wave_size SOURCES device/wave_size_test.cpp)
  return()
endif()

add_suite(hardware SOURCES device/hardware_test.cpp device/concurrency_test.cpp
                   OPTIONS $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)

if(GAIT_TOOLCHAIN STREQUAL "cuda")
  # Thrust's sequential radix sort asks to unroll a loop that Clang cannot.
  add_suite(thrust SOURCES interop/thrust_test.cpp
                   OPTIONS $<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-Wno-pass-failed>)
  return()
endif()

if(rocthrust_FOUND)
  add_suite(thrust SOURCES interop/thrust_test.cpp LINK roc::rocthrust)
endif()

find_package(hipcub CONFIG QUIET)
if(hipcub_FOUND)
  add_suite(hipcub SOURCES interop/vendor_test.cpp LINK hip::hipcub OPTIONS -DTEST_HIPCUB)
endif()
