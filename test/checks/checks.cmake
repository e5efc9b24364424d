# Checks of what the compiler makes of the headers. None needs a GPU.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Each public header compiles alone, and all of them link twice.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
     "${PROJECT_SOURCE_DIR}/include/gait/*.hpp")
list(FILTER headers EXCLUDE REGEX "/(detail|backend|shim)/")
if(GAIT_TOOLCHAIN STREQUAL "host")
  list(FILTER headers EXCLUDE REGEX "block|device|texture")
endif()
if(NOT GAIT_TOOLCHAIN STREQUAL "cuda" AND NOT rocthrust_FOUND)
  list(FILTER headers EXCLUDE REGEX "thrust")
endif()

if(NOT GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  set(sources headers/main.cpp)
  set(includes "")
  foreach(header IN LISTS headers)
    string(MAKE_C_IDENTIFIER "${header}" name)
    file(CONFIGURE OUTPUT headers/${name}.cpp CONTENT "#include <${header}>\n")
    list(APPEND sources headers/${name}.cpp)
    string(APPEND includes "#include <${header}>\n")
  endforeach()
  if(GAIT_EXPECT)
    file(READ checks/versions.hpp versions)
    string(APPEND includes "${versions}#if !(${GAIT_EXPECT})\n"
           "#error This is not the toolchain that GAIT_EXPECT names.\n#endif\n")
  endif()
  file(CONFIGURE OUTPUT headers/main.cpp CONTENT "${includes}int main() {}\n")
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")
  add_executable(headers_alone ${sources})
  gait_compile(headers_alone)
  if(GAIT_TOOLCHAIN STREQUAL "hip")
    # Clang reads device code in its host pass too, and the suites cover each architecture.
    target_compile_options(headers_alone PRIVATE --cuda-host-only -Wno-unused-command-line-argument)
  endif()
endif()

# The scripts call the compiler themselves.
set(dialect -std=c++${CMAKE_CXX_STANDARD})
if(GAIT_TOOLCHAIN STREQUAL "cuda")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
  set(compiler ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CXX_COMPILER} -x cu ${dialect} ${flags} -arch=sm_90)
  if(GAIT_CCCL_INCLUDE)
    list(APPEND compiler -I${GAIT_CCCL_INCLUDE})
  endif()
  set(targets sm_90)
elseif(GAIT_TOOLCHAIN STREQUAL "hip")
  set(compiler ${CMAKE_CXX_COMPILER} ${dialect} --offload-arch=gfx90a)
  set(targets gfx90a)
  if("gfx942" IN_LIST AMDGPU_TARGETS)
    list(APPEND targets gfx942)
  endif()
elseif(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  get_target_property(flags hip_on_cpu_wave64 INTERFACE_COMPILE_DEFINITIONS)
  list(TRANSFORM flags PREPEND -D)
  set(compiler ${CMAKE_CXX_COMPILER} ${dialect} ${flags} -I${CMAKE_CURRENT_SOURCE_DIR}/hip_on_cpu
               -isystem ${CMAKE_CURRENT_BINARY_DIR}/hip_on_cpu/vendor)
else()
  set(compiler ${CMAKE_CXX_COMPILER} ${dialect})
endif()

function(add_check name)
  add_test(NAME check_${name} COMMAND Python3::Interpreter -B
           "${CMAKE_CURRENT_SOURCE_DIR}/checks/${name}.py" ${ARGN} -- ${compiler})
  set_tests_properties(check_${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS check)
endfunction()

if(GAIT_TOOLCHAIN STREQUAL "hip-on-cpu")
  add_check(faults $<TARGET_FILE:hip_on_cpu> $<TARGET_FILE:GTest::gtest_main> $<TARGET_FILE:GTest::gtest>)
  add_check(misuse gpu)
  return()
endif()

add_check(includes ${GAIT_TOOLCHAIN})
foreach(routes cmake flags)
  add_test(NAME check_packaging_${routes}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/run.sh" ${routes} ${GAIT_TOOLCHAIN} ${compiler})
  set_tests_properties(check_packaging_${routes} PROPERTIES LABELS check)
endforeach()

if(GAIT_TOOLCHAIN STREQUAL "host")
  add_check(layers)
  add_check(misuse host)
  return()
endif()

add_check(machine_code ${targets})
add_check(docs ${GAIT_TOOLCHAIN})
if(GAIT_TOOLCHAIN STREQUAL "cuda")
  add_check(misuse nvcc)
endif()
