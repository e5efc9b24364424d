if(NOT GAIT_BUILD_TESTS)
  return()
endif()

find_package(GTest REQUIRED)
if(GAIT_TOOLCHAIN STREQUAL "hip")
  find_package(rocthrust CONFIG QUIET)
endif()

# add_suite(name SOURCES ... [LINK ...] [OPTIONS ...] [ON_HOST] [COLLECTIVE [ONE_WAVE]] [EACH_ROCM]
# [LONG]): one program, and its runs. An ON_HOST suite is worth a GPU compiler's time where there is
# no GPU. The threads of a COLLECTIVE suite work together, so the CPU stand-in runs it in several
# orders, and at both wave sizes unless ONE_WAVE is enough. For a LONG one those runs take longer
# than optimising it does. The stand-in runs an EACH_ROCM suite as each release of the runtime.
function(add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ON_HOST;COLLECTIVE;ONE_WAVE;EACH_ROCM;LONG" "" "SOURCES;LINK;OPTIONS")
  if(GAIT_TESTS STREQUAL "ci" AND GAIT_TOOLCHAIN MATCHES "^(cuda|hip)$" AND NOT arg_ON_HOST)
    return() # checks/instantiations.cpp takes its place.
  endif()

  set(waves 64)
  set(settings ORDER=forward)
  if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
    if(arg_COLLECTIVE AND NOT GAIT_TESTS STREQUAL "short")
      if(NOT arg_ONE_WAVE)
        list(APPEND waves 32)
      endif()
      list(APPEND settings ORDER=reverse ORDER=shuffled)
      if(arg_LONG AND NOT CMAKE_BUILD_TYPE)
        list(APPEND arg_OPTIONS -Og -fno-inline-functions)
      endif()
    elseif(arg_EACH_ROCM)
      list(APPEND settings ROCM=6 ROCM=7)
    endif()
  endif()

  # One translation unit, as reading the headers takes as long as most files' tests do. CMake's own
  # unity build covers CUDA only from 3.31 on.
  list(TRANSFORM arg_SOURCES REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
  string(CONCAT includes ${arg_SOURCES})
  file(CONFIGURE OUTPUT ${name}_test.cpp CONTENT "${includes}")

  foreach(wave IN LISTS waves)
    string(REPLACE "_wave64" "" target ${name}_test_wave${wave})
    add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${name}_test.cpp")
    gait_compile(${target} WAVE ${wave})
    target_link_libraries(${target} PRIVATE GTest::gtest_main ${arg_LINK})
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    if(arg_ON_HOST)
      target_compile_definitions(${target} PRIVATE GAIT_NO_HOST_CALL_WARNINGS)
    endif()

    foreach(setting IN LISTS settings)
      string(REGEX REPLACE "_ORDER=forward|ORDER=|=" "" run ${target}_${setting})
      add_test(NAME ${run} COMMAND ${target} --gtest_brief=1
               "--gtest_output=xml:${PROJECT_BINARY_DIR}/results/${run}.xml")
      set_tests_properties(${run} PROPERTIES ENVIRONMENT HIP_ON_CPU_${setting} LABELS suite)
    endforeach()
  endforeach()
endfunction()

if(NOT GAIT_TESTS STREQUAL "short")
  include(checks/checks.cmake)
endif()

if(GAIT_TESTS STREQUAL "short" AND GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  set(GAIT_SAMPLE_COMPOSITIONS ON)
else() # In the short set, the host's run of these two serves for the stand-in.
  add_suite(iterator SOURCES iterator/laws_test.cpp iterator/elements_test.cpp)
  add_suite(tile SOURCES tile/paths_test.cpp)
endif()

if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_suite(host ON_HOST
            SOURCES iterator/transform_test.cpp iterator/zip_test.cpp iterator/positions_test.cpp
                    iterator/conversions_test.cpp iterator/range_test.cpp iterator/shapes_test.cpp
                    iterator/proxies_test.cpp interop/std_test.cpp device/plan_test.cpp)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CXX_STANDARD GREATER_EQUAL 20)
    # nvcc warns of the constexpr destructor in a tile of std::string, from no place in the source
    # that a pragma could mark.
    set(allow_destructor --diag-suppress=20015)
  endif()
  add_suite(composition ON_HOST SOURCES tile/composition_test.cpp OPTIONS ${allow_destructor})
endif()
if(GAIT_TOOLCHAIN STREQUAL "host")
  return()
endif()

add_suite(block COLLECTIVE SOURCES block/difference_test.cpp block/discontinuity_test.cpp
                                   block/load_store_test.cpp block/reduce_test.cpp block/scan_test.cpp
                                   compat/block_test.cpp)
add_suite(device COLLECTIVE LONG SOURCES device/paths_test.cpp device/contract_test.cpp
                                         device/aliasing_test.cpp device/items_test.cpp)
add_suite(ordered COLLECTIVE LONG SOURCES device/scan_test.cpp device/select_test.cpp)
add_suite(segments COLLECTIVE LONG SOURCES device/segments_test.cpp)
add_suite(shaped COLLECTIVE LONG SOURCES device/shaped_test.cpp device/packed_test.cpp)
# On a GPU, most of these tests' time goes to the host's loops.
set(quick_host $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-O1>)
add_suite(axes COLLECTIVE ONE_WAVE LONG SOURCES device/axes_test.cpp OPTIONS ${quick_host})
add_suite(rows COLLECTIVE LONG SOURCES device/rows_test.cpp OPTIONS ${quick_host})
add_suite(keys COLLECTIVE LONG OPTIONS ${quick_host}
               SOURCES device/keys_test.cpp device/scan_segments_test.cpp device/expand_test.cpp)
add_suite(borders COLLECTIVE ONE_WAVE SOURCES device/borders_test.cpp device/records_test.cpp OPTIONS ${quick_host})
add_suite(counts SOURCES device/counts_test.cpp OPTIONS ${quick_host})
add_suite(ranges SOURCES device/ranges_test.cpp device/recipes_test.cpp)
add_suite(safety SOURCES device/numbers_test.cpp device/bounds_test.cpp)
add_suite(property SOURCES device/property_test.cpp
                   OPTIONS $<$<BOOL:${GAIT_SAMPLE_COMPOSITIONS}>:-DTEST_STEP=5>)
add_suite(texture EACH_ROCM SOURCES device/texture_test.cpp)
add_suite(vendor COLLECTIVE SOURCES interop/vendor_test.cpp)
add_suite(compat ON_HOST LINK gait::cub_compat
          SOURCES compat/old_style_test.cpp compat/old_names_test.cpp compat/old_thrust_test.cpp
                  compat/iterators_test.cpp)

if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_suite(errors EACH_ROCM SOURCES device/errors_test.cpp)
  add_suite(wave_size SOURCES device/wave_size_test.cpp)
  return()
endif()

add_suite(axes_hardware SOURCES device/axes_hardware_test.cpp OPTIONS ${quick_host})
add_suite(rows_hardware SOURCES device/rows_hardware_test.cpp OPTIONS ${quick_host})
add_suite(keys_hardware SOURCES device/keys_hardware_test.cpp
                        OPTIONS ${quick_host} $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
add_suite(hardware SOURCES device/hardware_test.cpp device/concurrency_test.cpp
                   OPTIONS $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)

if(GAIT_TOOLCHAIN STREQUAL "cuda")
  # Thrust's sequential radix sort asks to unroll a loop that Clang cannot.
  add_suite(thrust ON_HOST SOURCES interop/thrust_test.cpp
                   OPTIONS $<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-Wno-pass-failed>)
  return()
endif()

if(rocthrust_FOUND)
  add_suite(thrust ON_HOST SOURCES interop/thrust_test.cpp LINK roc::rocthrust)
endif()

find_package(hipcub CONFIG QUIET)
if(hipcub_FOUND)
  add_suite(hipcub SOURCES interop/vendor_test.cpp LINK hip::hipcub OPTIONS -DTEST_HIPCUB)
endif()
