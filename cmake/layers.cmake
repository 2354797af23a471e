# How each folder of the tool becomes a library. scripts/check-layers holds the includes to the same
# order as the links.

# A file takes longer to instantiate the JSON and formatting templates than to compile its own code,
# so files are compiled in batches. Names in unnamed namespaces must therefore differ within a target.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)
option(ROUNDFOLD_UNITY "Compile the tool's sources in batches" ON)

# roundfold_layer(NAME FOLDERS folder... [USES target...] [PRIVATE_USES target...])
# Sources are found by pattern, so that a new file needs no edit to the build.
function(roundfold_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;USES;PRIVATE_USES")
  list(TRANSFORM layer_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${layer_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")

  set(target roundfold_${name})
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE_USES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ROUNDFOLD_UNITY})
endfunction()

# For targets that use support/, which precompiles them.
function(roundfold_share_headers)
  foreach(target ${ARGN})
    target_precompile_headers(${target} REUSE_FROM roundfold_support)
  endforeach()
endfunction()
