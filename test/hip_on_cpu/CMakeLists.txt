# The stand-in for the HIP runtime, as one target for each wave size.

find_path(GAIT_ROCPRIM_DIR rocprim/rocprim.hpp PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include
          REQUIRED)

# rocPRIM is reached through a link of its own, so that the real HIP headers beside it are not.
set(vendor_dir "${CMAKE_CURRENT_BINARY_DIR}/vendor")
file(MAKE_DIRECTORY "${vendor_dir}")
file(CREATE_LINK "${GAIT_ROCPRIM_DIR}/rocprim" "${vendor_dir}/rocprim" SYMBOLIC)

add_library(hip_on_cpu STATIC runtime.cpp scheduler.cpp fiber.cpp)
target_include_directories(hip_on_cpu PUBLIC .)
target_include_directories(hip_on_cpu SYSTEM PUBLIC "${vendor_dir}")
target_link_libraries(hip_on_cpu PRIVATE gait_develop)
target_compile_options(hip_on_cpu PRIVATE -O2 -U_FORTIFY_SOURCE)
# These touch none of a kernel's memory, and run at each switch of threads.
set_source_files_properties(scheduler.cpp fiber.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

foreach(wave 32 64)
  add_library(hip_on_cpu_wave${wave} INTERFACE)
  target_link_libraries(hip_on_cpu_wave${wave} INTERFACE hip_on_cpu)
  target_compile_options(hip_on_cpu_wave${wave} INTERFACE
    "$<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/vendor.ignorelist>" -Wno-psabi)
  # What hipcc defines for the device pass.
  target_compile_definitions(hip_on_cpu_wave${wave} INTERFACE __HIPCC__ __HIP_PLATFORM_AMD__
                             __HIP_DEVICE_COMPILE__=1 __AMDGCN_WAVEFRONT_SIZE=${wave})
endforeach()
