# The installed SystemC package, whose modules take a design by its name.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(modules ${PROJECT_SOURCE_DIR}/models/systemc)

add_library(roundfold_named_modules STATIC by_name.cpp)
target_link_libraries(roundfold_named_modules
  PUBLIC roundfold_modules roundfold_algorithms roundfold_platform)

# One archive, so that our inner libraries are no part of what is installed.
set(parts named_modules modules algorithms library_calls platform bench record fpga generators
  finalists models support)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:roundfold_\\0>")
add_library(roundfold_systemc STATIC ${parts})
set_target_properties(roundfold_systemc PROPERTIES
  OUTPUT_NAME roundfold-systemc LINKER_LANGUAGE CXX)

if(ROUNDFOLD_INSTALL)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/roundfold-systemc)
  configure_package_config_file(roundfold-systemc-config.cmake.in roundfold-systemc-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
  write_basic_package_version_file(roundfold-systemc-config-version.cmake
    COMPATIBILITY AnyNewerVersion)

  install(TARGETS roundfold_systemc roundfold_driver)
  install(DIRECTORY ${modules}/include/roundfold TYPE INCLUDE)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/sw/driver
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/roundfold FILES_MATCHING PATTERN *.h)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/roundfold-systemc-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/roundfold-systemc-config-version.cmake
    DESTINATION ${package_folder})
endif()
