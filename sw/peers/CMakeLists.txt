find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET botan-2 libcrypto++ libgcrypt nettle)

add_library(roundfold_peers STATIC botan.cpp cryptopp.cpp gcrypt.cpp nettle.cpp)
target_link_libraries(roundfold_peers PUBLIC roundfold_by_name PRIVATE PkgConfig::peers)
