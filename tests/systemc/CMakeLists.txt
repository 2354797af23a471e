# A program of its own, because SystemC brings a main() and wants an sc_main().
find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(roundfold-systemc-tests systemc_test.cpp ../helpers/helpers.cpp)
target_link_libraries(roundfold-systemc-tests PRIVATE GTest::gmock roundfold_named_modules roundfold_platform)
target_compile_definitions(roundfold-systemc-tests
  PRIVATE ROUNDFOLD_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_compile_options(roundfold-systemc-tests PRIVATE -O0)
add_dependencies(roundfold-systemc-tests roundfold_shared roundfold_systemc)
# Its test of libroundfold's package installs everything.
add_dependencies(roundfold-tests roundfold_systemc)

gtest_discover_tests(roundfold-systemc-tests NO_PRETTY_VALUES TEST_FILTER "-Long*"
  PROPERTIES TIMEOUT 600)
gtest_discover_tests(roundfold-systemc-tests NO_PRETTY_VALUES TEST_FILTER "Long*"
  PROPERTIES LABELS long TIMEOUT 2400)

# Named here only so that the linter sees it. A test builds it as a user would.
add_library(roundfold_systemc_example OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/examples/systemc/example.cpp)
target_include_directories(roundfold_systemc_example PRIVATE ${PROJECT_SOURCE_DIR}/sw/driver)
target_link_libraries(roundfold_systemc_example PRIVATE roundfold_modules)
