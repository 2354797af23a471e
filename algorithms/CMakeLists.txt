# The library's tests take this alone.
add_library(roundfold_library_calls STATIC common/library_calls.cpp)
target_link_libraries(roundfold_library_calls PUBLIC roundfold::roundfold)

# Every folder here is an algorithm's, so a new one needs no edit to the build.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(REMOVE_ITEM sources
  ${CMAKE_CURRENT_SOURCE_DIR}/common/library_calls.cpp ${CMAKE_CURRENT_SOURCE_DIR}/systemc/by_name.cpp)
roundfold_layer(algorithms SOURCES ${sources}
  USES roundfold_record roundfold_library_calls roundfold_finalists roundfold_generators
  PRIVATE_USES OpenSSL::Crypto)
roundfold_share_headers(roundfold_algorithms)

if(systemc_FOUND)
  add_subdirectory(systemc)
endif()
