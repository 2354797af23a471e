# The SystemC modules, the platform that runs the driver on them, and their installed package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
pkg_check_modules(systemc REQUIRED IMPORTED_TARGET systemc)
set(ROUNDFOLD_SC_CPLUSPLUS 201703L CACHE STRING "The C++ standard that SystemC was built with")
set(modules ${PROJECT_SOURCE_DIR}/models/systemc)

add_library(roundfold_modules STATIC
  ${modules}/accelerator.cpp ${modules}/core_module.cpp backends.cpp by_name.cpp)
target_include_directories(roundfold_modules PUBLIC ${modules}/include)
target_compile_definitions(roundfold_modules PUBLIC SC_CPLUSPLUS=${ROUNDFOLD_SC_CPLUSPLUS})
target_link_libraries(roundfold_modules PUBLIC roundfold_bench PkgConfig::systemc)

add_library(roundfold_platform STATIC platform.cpp workload.cpp)
target_link_libraries(roundfold_platform PUBLIC roundfold_modules)

# One archive, so that our inner libraries are no part of what is installed. It has none of the code
# that needs simavr or FFTW.
add_library(roundfold_systemc STATIC
  $<TARGET_OBJECTS:roundfold_modules>
  $<TARGET_OBJECTS:roundfold_bench>
  $<TARGET_OBJECTS:roundfold_models>
  $<TARGET_OBJECTS:roundfold_by_name>
  $<TARGET_OBJECTS:roundfold_support>)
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
