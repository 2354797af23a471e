find_package(benchmark REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(botan REQUIRED IMPORTED_TARGET botan-2)
pkg_check_modules(gcrypt REQUIRED IMPORTED_TARGET libgcrypt)

add_executable(roundfold-peers hpc.cpp peers.cpp threefish.cpp yardstick.cpp)
target_link_libraries(roundfold-peers
  PRIVATE roundfold_kernels benchmark::benchmark PkgConfig::botan PkgConfig::gcrypt fmt::fmt)
