# What writes code: the S-box search, and the generators of the 8-bit kernels' assembly.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../sboxes/*.cpp)
list(FILTER sources EXCLUDE REGEX "main.cpp$")
add_library(roundfold_generators STATIC ${sources})
target_link_libraries(roundfold_generators PUBLIC fmt::fmt)

add_subdirectory(avr)
add_subdirectory(mcs51)
