if(CMAKE_VERSION VERSION_LESS 3.22)
  set(gait_FOUND FALSE)
  set(gait_NOT_FOUND_MESSAGE "gait needs CMake 3.22 or later.")
  return()
endif()

cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/gait-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/gait-backend.cmake")

gait_link_backend(gait::gait gait_NOT_FOUND_MESSAGE)
if(gait_NOT_FOUND_MESSAGE)
  set(gait_FOUND FALSE)
endif()
