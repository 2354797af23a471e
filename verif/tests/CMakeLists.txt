find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(roundfold-tests
  bench_test.cpp
  cache_test.cpp
  command_line_test.cpp
  design_test.cpp
  flow_test.cpp
  helpers.cpp
  kat_test.cpp
  kernel_test.cpp
  plan_test.cpp
  reference_test.cpp
  report_test.cpp
  rtl_test.cpp
  support_test.cpp
  sweep_test.cpp)
target_link_libraries(roundfold-tests PRIVATE roundfold_app GTest::gmock_main rapidcheck)
target_compile_definitions(roundfold-tests PRIVATE ROUNDFOLD_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
# The time goes into the product and its tools, so optimizing the tests would only slow the build.
target_compile_options(roundfold-tests PRIVATE -O0)
add_dependencies(roundfold-tests roundfold)

gtest_discover_tests(roundfold-tests NO_PRETTY_VALUES TEST_FILTER "-Long*" PROPERTIES TIMEOUT 600)
gtest_discover_tests(roundfold-tests NO_PRETTY_VALUES TEST_FILTER "Long*"
  PROPERTIES LABELS long TIMEOUT 2400)

# Checks only that each tier agrees with Botan; speed is never a test.
add_test(NAME Peers.AgreeWithBotan COMMAND roundfold-peers --benchmark_min_time=0.001)
