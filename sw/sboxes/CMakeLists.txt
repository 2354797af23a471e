# The search itself is part of roundfold_generators.
add_executable(roundfold-sboxes main.cpp)
target_link_libraries(roundfold-sboxes PRIVATE roundfold_generators)
