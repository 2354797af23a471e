# Someone else's project. It fetches the library if it is told where from, and else finds it.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

if(ROUNDFOLD_SOURCE)
  include(FetchContent)
  FetchContent_Declare(roundfold SOURCE_DIR ${ROUNDFOLD_SOURCE})
  FetchContent_MakeAvailable(roundfold)
else()
  find_package(roundfold 0.1 REQUIRED)
endif()

foreach(library roundfold shared)
  foreach(language c cpp)
    add_executable(${language}-${library} example.${language})
    target_link_libraries(${language}-${library} PRIVATE roundfold::${library})
  endforeach()
endforeach()
