# The stand-in has no clock to time it by.
if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_executable(delta_encode delta_encode/main.cpp)
  gait_compile(delta_encode)
  add_test(NAME example_delta_encode
           COMMAND "${PROJECT_SOURCE_DIR}/test/checks/delta_encode.sh" $<TARGET_FILE:delta_encode>)
endif()

# The others need a GPU. In CI the stand-in runs those that it can.
if(GAIT_TOOLCHAIN STREQUAL "host" OR (GAIT_TESTS STREQUAL "ci" AND GAIT_TOOLCHAIN MATCHES "^(cuda|hip)$"))
  return()
endif()

set(examples arrow_filter column_and_image column_codec dequantise image_to_planes own_adaptor
             run_boundaries sort_struct_of_arrays texture_lookup)
if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu") # It has no graphs.
  list(APPEND examples filter_and_group)
endif()
foreach(example IN LISTS examples)
  add_executable(${example} ${example}.cpp)
  gait_compile(${example})
  add_test(NAME example_${example} COMMAND ${example})
  set_tests_properties(example_${example} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(GAIT_TOOLCHAIN STREQUAL "cuda")
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  foreach(example cupy_kernel torch_extension)
    add_test(NAME example_${example}
             COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/python/${example}.py")
    set_tests_properties(example_${example} PROPERTIES
                         SKIP_REGULAR_EXPRESSION "No module named '(cupy|torch)'")
  endforeach()
endif()

if(TARGET gait_run_time_compiler)
  add_executable(run_time_kernel run_time_kernel.cpp)
  gait_compile(run_time_kernel)
  target_link_libraries(run_time_kernel PRIVATE gait_run_time_compiler)
  add_test(NAME example_run_time_kernel COMMAND run_time_kernel ${run_time_options})
  set_tests_properties(example_run_time_kernel PROPERTIES SKIP_RETURN_CODE 77)
endif()
