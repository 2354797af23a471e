# The SystemC modules, and the platform that runs the driver on them.
pkg_check_modules(systemc REQUIRED IMPORTED_TARGET systemc)
set(ROUNDFOLD_SC_CPLUSPLUS 201703L CACHE STRING "The C++ standard that SystemC was built with")
set(modules ${PROJECT_SOURCE_DIR}/models/systemc)

add_library(roundfold_modules STATIC
  ${modules}/accelerator.cpp ${modules}/core_module.cpp backends.cpp)
target_include_directories(roundfold_modules PUBLIC ${modules}/include)
target_compile_definitions(roundfold_modules PUBLIC SC_CPLUSPLUS=${ROUNDFOLD_SC_CPLUSPLUS})
target_link_libraries(roundfold_modules PUBLIC roundfold_bench PkgConfig::systemc)

add_library(roundfold_platform STATIC platform.cpp workload.cpp)
target_link_libraries(roundfold_platform PUBLIC roundfold_modules)
roundfold_share_headers(roundfold_modules roundfold_platform)
