cmake_minimum_required(VERSION 3.22...4.0)

file(STRINGS include/gait/version.hpp gait_version REGEX "^#define GAIT_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM gait_version REPLACE "^.* " "")
list(JOIN gait_version "." gait_version)

project(gait VERSION ${gait_version} LANGUAGES NONE
        DESCRIPTION "Header-only GPU iterators for HIP and CUDA")

add_library(gait INTERFACE)
add_library(gait::gait ALIAS gait)
target_include_directories(gait INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(gait INTERFACE cxx_std_17 cuda_std_17 hip_std_17)

add_library(gait_cub_compat INTERFACE)
add_library(gait::cub_compat ALIAS gait_cub_compat)
set_target_properties(gait_cub_compat PROPERTIES EXPORT_NAME cub_compat)
target_include_directories(gait_cub_compat
                           INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/gait/compat/shim>")
target_link_libraries(gait_cub_compat INTERFACE gait)

if(PROJECT_IS_TOP_LEVEL)
  set(GAIT_INSTALL ON CACHE BOOL "Install gait's headers and packages")
  set(GAIT_TOOLCHAIN "" CACHE STRING
      "Build gait's own tests, examples and benchmark for: host, cuda, hip or hip-on-cpu")
endif()

if(GAIT_INSTALL)
  include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND GAIT_TOOLCHAIN)
  include(cmake/develop.cmake)
  add_subdirectory(test)
  add_subdirectory(examples)
  add_subdirectory(benchmark)
endif()

include(cmake/gait-backend.cmake)
gait_prepare_shim(gait_cub_compat)
gait_link_backend(gait gait_problem)
if(gait_problem)
  message(FATAL_ERROR "${gait_problem}")
endif()
