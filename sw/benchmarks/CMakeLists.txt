find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(botan REQUIRED IMPORTED_TARGET botan-2)

add_executable(roundfold-peers peers.cpp)
target_link_libraries(roundfold-peers
  PRIVATE roundfold_kernels benchmark::benchmark PkgConfig::botan fmt::fmt)
