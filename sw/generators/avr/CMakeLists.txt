# Built on request only, since the circuits that it finds are kept in serpent_circuits.cpp.
add_executable(roundfold-avr-sboxes EXCLUDE_FROM_ALL search_main.cpp)
target_link_libraries(roundfold-avr-sboxes PRIVATE roundfold_generators)
