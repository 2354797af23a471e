add_library(roundfold_by_name STATIC cipher.cpp)
target_link_libraries(roundfold_by_name PUBLIC roundfold::roundfold)
