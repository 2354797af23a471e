add_library(roundfold_verif STATIC
  bench/difference.cpp
  bench/driver.cpp
  bench/lockstep.cpp
  bench/scoreboard.cpp
  bench/simulation.cpp
  bench/timing.cpp
  bench/traffic.cpp
  bench/verilate.cpp
  bench/verilated_core.cpp
  engines/engine.cpp
  engines/kat.cpp
  families/design.cpp
  families/family.cpp
  families/threefish.cpp
  vectors/records.cpp
  vectors/threefish.cpp)
target_link_libraries(roundfold_verif
  PUBLIC roundfold_support roundfold_models roundfold_kernels
  PRIVATE ${CMAKE_DL_LIBS})
# The scoreboard runs the reference for every block, so its speed is part of every simulation's.
set_source_files_properties(families/threefish.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-tree-vectorize>")
