# Links `target` to the backend that the project being configured uses, so that one installed copy
# serves both vendors. Sets `problem` to a sentence if that backend is missing, or else to nothing.
function(gait_link_backend target problem)
  set(${problem} "" PARENT_SCOPE)

  # nvcc finds the toolkit's CUB by itself. A CCCL that the consumer has found comes before that.
  set(libraries "$<TARGET_NAME_IF_EXISTS:CCCL::CUB>")

  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_filename_component(compiler "${CMAKE_CXX_COMPILER}" NAME)
  set(rocprim_target "")
  if(CMAKE_HIP_PLATFORM STREQUAL "nvidia" OR "$ENV{HIP_PLATFORM}" STREQUAL "nvidia")
    # HIP on NVIDIA uses CUB.
  elseif("HIP" IN_LIST languages)
    set(rocprim_target roc::rocprim)
  elseif("CXX" IN_LIST languages AND compiler MATCHES "^hipcc" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # A hipcc that is no Clang has chosen nvcc by itself.
    set(rocprim_target roc::rocprim_hip)
  endif()

  if(rocprim_target)
    if(NOT TARGET ${rocprim_target})
      find_package(rocprim CONFIG QUIET PATHS ENV ROCM_PATH /opt/rocm)
    endif()
    if(NOT TARGET ${rocprim_target})
      string(CONCAT sentence "gait needs rocPRIM to compile HIP code, and did not find it. Install "
             "librocprim-dev (Debian, Ubuntu) or rocprim-dev (AMD's packages), or set rocprim_DIR.")
      set(${problem} "${sentence}" PARENT_SCOPE)
      return()
    endif()
    list(APPEND libraries ${rocprim_target})
  endif()

  foreach(library IN LISTS libraries)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 "$<BUILD_INTERFACE:${library}>")
  endforeach()
endfunction()

# The shim works only before the vendor's headers, and CMake orders directories as their libraries
# are linked. So once the project is read, this puts `shim` first for each target that uses it.
function(gait_put_shim_first directory shim)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
      target_include_directories(${target} BEFORE PRIVATE
                                 "$<$<BOOL:$<TARGET_PROPERTY:GAIT_USES_SHIM>>:${shim}>")
    endif()
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    gait_put_shim_first("${child}" "${shim}")
  endforeach()
endfunction()

# Arranges that for the users of `target`, which has the shim's directory.
function(gait_prepare_shim target)
  get_target_property(directories ${target} INTERFACE_INCLUDE_DIRECTORIES)
  list(GET directories 0 shim)
  set_target_properties(${target} PROPERTIES GAIT_IS_PREPARED ON INTERFACE_GAIT_USES_SHIM ON
                                             COMPATIBLE_INTERFACE_BOOL GAIT_USES_SHIM)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                            CALL gait_put_shim_first [[${CMAKE_SOURCE_DIR}]] [[${shim}]])")
endfunction()
