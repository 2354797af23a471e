roundfold_layer(models FOLDERS reference cycle cycle/microcode)
# Unrolling the loops over a block's words sets the speed of every simulation.
target_compile_options(roundfold_models PRIVATE "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")

roundfold_layer(finalists FOLDERS reference/finalists PRIVATE_USES OpenSSL::Crypto)

# Each algorithm has the names of its own specification, and none of these files is slow to compile.
set_target_properties(roundfold_models roundfold_finalists PROPERTIES UNITY_BUILD OFF)

if(systemc_FOUND)
  set(ROUNDFOLD_SC_CPLUSPLUS 201703L CACHE STRING "The C++ standard that SystemC was built with")
  roundfold_layer(modules FOLDERS systemc USES roundfold_models PkgConfig::systemc)
  target_include_directories(roundfold_modules PUBLIC systemc/include)
  target_compile_definitions(roundfold_modules PUBLIC SC_CPLUSPLUS=${ROUNDFOLD_SC_CPLUSPLUS})
endif()
