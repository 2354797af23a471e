# How each folder of the tool becomes a library. scripts/check-layers holds the includes to the same
# order as the links.

# A file takes longer to instantiate the JSON and formatting templates than to compile its own code,
# so files are compiled in batches. Names in unnamed namespaces must therefore differ within a target.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)
option(ROUNDFOLD_UNITY "Compile the tool's sources in batches" ON)

# roundfold_layer(NAME [FOLDERS folder...] [SOURCES file...] [USES target...] [PRIVATE_USES target...])
# A folder's sources are found by pattern, so that a new file needs no edit to the build.
function(roundfold_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;SOURCES;USES;PRIVATE_USES")
  set(sources ${layer_SOURCES})
  foreach(folder ${layer_FOLDERS})
    file(GLOB found CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER found EXCLUDE REGEX "main\\.cpp$")
    list(APPEND sources ${found})
  endforeach()

  set(target roundfold_${name})
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE_USES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ROUNDFOLD_UNITY})
endfunction()

# A target of its own, so that no library's private definitions get into the precompiled headers.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(roundfold_headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
target_link_libraries(roundfold_headers PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_precompile_headers(roundfold_headers PRIVATE ${CMAKE_CURRENT_LIST_DIR}/common_headers.hpp)

# For targets that use support/.
function(roundfold_share_headers)
  foreach(target ${ARGN})
    target_precompile_headers(${target} REUSE_FROM roundfold_headers)
  endforeach()
endfunction()

# For targets with no loop whose speed a user would notice. They compile a fifth sooner.
function(roundfold_optimize_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()
