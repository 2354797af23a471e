# The library's tests. They need only the reference and GoogleTest, so this folder is also a project
# of its own, which scripts/test-library builds with other compilers and for other processors.
cmake_minimum_required(VERSION 3.25)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(roundfold_library_tests CXX)
  set(CMAKE_CXX_STANDARD 20)
  set(GOOGLETEST /usr/src/googletest/googletest CACHE PATH "GoogleTest's sources")
  add_subdirectory(${root} library EXCLUDE_FROM_ALL)

  file(GLOB reference ${root}/models/reference/*.cpp)
  set_source_files_properties(${reference} PROPERTIES COMPILE_OPTIONS -O1)
  add_executable(roundfold-library-tests ${sources} ${reference} ${root}/algorithms/common/library_calls.cpp
    ${GOOGLETEST}/src/gtest-all.cc ${GOOGLETEST}/src/gtest_main.cc)
  target_include_directories(roundfold-library-tests
    PRIVATE ${root} ${GOOGLETEST} ${GOOGLETEST}/include)
  target_link_libraries(roundfold-library-tests PRIVATE roundfold::roundfold)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(roundfold-library-tests ${sources} peers.cpp)
target_link_libraries(roundfold-library-tests
  PRIVATE roundfold_models roundfold_peers GTest::gtest_main)
target_compile_options(roundfold-library-tests PRIVATE -O0)
gtest_discover_tests(roundfold-library-tests NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)

# Built here only so that the compiler and the linter see it. The tests build it as a user would.
add_library(roundfold_example OBJECT consumer/example.cpp)
target_link_libraries(roundfold_example PRIVATE roundfold::roundfold)

add_executable(roundfold-secrets secrets.cpp)
target_link_libraries(roundfold-secrets PRIVATE roundfold_library_calls)

foreach(build sanitizers emulated-avx512 aarch64 s390x)
  add_test(NAME LongLibrary.${build} COMMAND ${root}/scripts/test-library ${build})
  set_tests_properties(LongLibrary.${build} PROPERTIES LABELS long TIMEOUT 2400 SKIP_RETURN_CODE 77)
endforeach()
