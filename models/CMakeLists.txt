# Found by pattern, so that a new cipher needs no edit here.
file(GLOB sources CONFIGURE_DEPENDS cycle/*.cpp reference/*.cpp)
add_library(roundfold_models STATIC ${sources})
# Unrolling the loops over a block's words sets the speed of every simulation.
target_compile_options(roundfold_models PRIVATE "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")
