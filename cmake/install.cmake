# The installed tree: headers, the CMake package and the pkg-config file, all relocatable.

# GNUInstallDirs warns when no language is enabled. These are its variables, with its defaults.
if(NOT CMAKE_INSTALL_INCLUDEDIR)
  set(CMAKE_INSTALL_INCLUDEDIR include)
endif()
if(NOT CMAKE_INSTALL_DATADIR)
  set(CMAKE_INSTALL_DATADIR share)
endif()

if(NOT CMAKE_INSTALL_DOCDIR)
  set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATADIR}/doc/gait")
endif()

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/gait")

target_include_directories(gait INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(gait_cub_compat
                           INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/gait/compat/shim>")

install(DIRECTORY include/gait DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(TARGETS gait gait_cub_compat EXPORT gait-targets)
install(EXPORT gait-targets NAMESPACE gait:: DESTINATION "${package_dir}")

write_basic_package_version_file(gait-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/gait-config.cmake cmake/gait-backend.cmake
              "${PROJECT_BINARY_DIR}/gait-config-version.cmake"
        DESTINATION "${package_dir}")

get_filename_component(data_dir "${CMAKE_INSTALL_DATADIR}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
get_filename_component(include_dir "${CMAKE_INSTALL_INCLUDEDIR}" ABSOLUTE
                       BASE_DIR "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH gait_pc_includedir "${data_dir}/pkgconfig" "${include_dir}")
string(PREPEND gait_pc_includedir "\${pcfiledir}/")
configure_file(cmake/gait.pc.in gait.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gait.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_FILE_NAME "gait-${PROJECT_VERSION}")
  set(CPACK_PACKAGE_CONTACT "The gait authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_NAME libgait-dev)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS librocprim-dev)
  include(CPack)
endif()
