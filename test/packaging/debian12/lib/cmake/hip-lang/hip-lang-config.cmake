# Debian 12's own package, at the place where CMake expects one.

set(amd_comgr_DIR /usr/lib/x86_64-linux-gnu/cmake/amd_comgr)
include(/usr/lib/x86_64-linux-gnu/cmake/hip-lang/hip-lang-config.cmake)

# It asks for `-isystem /usr/include`, which breaks the standard library's `#include_next`.
set_target_properties(hip-lang::device hip-lang::amdhip64 PROPERTIES
                      INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")
