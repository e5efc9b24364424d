# The stand-in has no clock to time it by.
if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_executable(delta_encode delta_encode/main.cpp)
  gait_compile(delta_encode)
  add_test(NAME example_delta_encode
           COMMAND "${PROJECT_SOURCE_DIR}/test/checks/delta_encode.sh" $<TARGET_FILE:delta_encode>)
endif()

if(GAIT_TOOLCHAIN STREQUAL "host")
  return()
endif()

foreach(example column_and_image own_adaptor run_boundaries sort_struct_of_arrays texture_lookup)
  add_executable(${example} ${example}.cpp)
  gait_compile(${example})
  add_test(NAME example_${example} COMMAND ${example})
  set_tests_properties(example_${example} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
