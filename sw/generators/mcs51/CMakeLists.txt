# Prints the table in serpent_circuits.cpp. It takes minutes, so no build runs it.
add_executable(roundfold-mcs51-sboxes EXCLUDE_FROM_ALL sbox_search_main.cpp)
target_link_libraries(roundfold-mcs51-sboxes PRIVATE roundfold_generators)
