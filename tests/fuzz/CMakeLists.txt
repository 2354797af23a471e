# A project of its own, which scripts/fuzz builds with Clang. Only the readers and what they feed
# are compiled again with the sanitizers; the rest comes from the tool's build, to save time.
cmake_minimum_required(VERSION 3.25)
project(roundfold_fuzz LANGUAGES CXX)

cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
file(GLOB tool_libraries CONFIGURE_DEPENDS
  "${root}build/*/*.a" "${root}build/sw/*/*.a")

find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(simavr REQUIRED IMPORTED_TARGET simavr)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

set(patterns
  app/measure/plan*.cpp app/measure/row.cpp app/report/critical_path.cpp app/measure/frontier.cpp
  app/report/letters.cpp app/report/page.cpp app/report/plot_layout.cpp app/measure/rerun.cpp
  app/measure/data_frame.cpp app/measure/results_file.cpp app/report/table.cpp
  models/reference/*.cpp
  support/files.cpp support/text.cpp
  verif/engines/check.cpp verif/engines/hints.cpp verif/engines/kat.cpp
  verif/record/design.cpp verif/record/algorithm.cpp
  tests/fuzz/entry.cpp tests/fuzz/readers.cpp verif/vectors/*.cpp
  algorithms/*/*answer*.cpp algorithms/*/golden_file.cpp algorithms/*/totals.cpp)
list(TRANSFORM patterns PREPEND "${root}")
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
add_executable(roundfold-fuzz ${sources})
target_compile_features(roundfold-fuzz PRIVATE cxx_std_20)
target_include_directories(roundfold-fuzz PRIVATE "${root}" "${root}sw/include")
target_compile_definitions(roundfold-fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(roundfold-fuzz PRIVATE -O1 -gline-tables-only ${sanitizers})
# The tool's batches of sources hold these functions too, and the first definition wins.
target_link_options(roundfold-fuzz PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_link_libraries(roundfold-fuzz PRIVATE "$<LINK_GROUP:RESCAN,${tool_libraries}>"
  fmt::fmt OpenSSL::Crypto PkgConfig::simavr PkgConfig::utf8proc tomlplusplus::tomlplusplus)
