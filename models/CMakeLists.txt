add_library(roundfold_models STATIC cycle/threefish.cpp)
# Unrolling the loops over a block's words sets the speed of every simulation.
target_compile_options(roundfold_models PRIVATE "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")
