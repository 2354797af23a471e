cmake_minimum_required(VERSION 3.25)
project(roundfold VERSION 0.2.0 LANGUAGES CXX)

option(ROUNDFOLD_TOOL "Build the command-line tool as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(ROUNDFOLD_INSTALL "Let cmake --install install the library and the tool" ${PROJECT_IS_TOP_LEVEL})
option(ROUNDFOLD_TESTS "Build the tests and the maintainers' tools" OFF)
option(ROUNDFOLD_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()

  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without the first, it caches nothing that uses a precompiled header. The second spares a first
    # build from preprocessing each file twice.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_DEPEND=1 CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  endif()
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(ROUNDFOLD_WERROR)
  add_compile_options(-Werror)
endif()

add_subdirectory(sw)
if(NOT ROUNDFOLD_TOOL)
  return()
endif()

include_directories("${PROJECT_SOURCE_DIR}")

find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(MUSTACHE_FOLDER kainjow/mustache.hpp REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Each of these serves only a few commands. The tests run them all.
if(ROUNDFOLD_TESTS)
  set(for_tests REQUIRED)
endif()
pkg_check_modules(fftw ${for_tests} IMPORTED_TARGET fftw3)
pkg_check_modules(simavr ${for_tests} IMPORTED_TARGET simavr)
pkg_check_modules(systemc ${for_tests} IMPORTED_TARGET systemc)

enable_language(C)
include(cmake/layers.cmake)

# Each may use only those before it.
foreach(folder support models sw/driver sw/generators fpga verif algorithms app)
  add_subdirectory(${folder})
endforeach()

if(ROUNDFOLD_INSTALL)
  include(cmake/release.cmake)
endif()

if(ROUNDFOLD_TESTS)
  enable_testing()
  add_subdirectory(tools)
  add_subdirectory(tests)
endif()
