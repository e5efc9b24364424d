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
