add_library(roundfold_kernels STATIC
  cpu/hpc.cpp
  cpu/hpc_key.cpp
  cpu/hpc_portable.cpp
  cpu/hpc_tiny.cpp
  cpu/threefish.cpp
  cpu/threefish_portable.cpp
  cpu/tier.cpp)
set_target_properties(roundfold_kernels PROPERTIES OUTPUT_NAME roundfold)
target_include_directories(roundfold_kernels PUBLIC include)

# GCC's vectorizer would only shuffle the portable kernels' words between register files.
set_source_files_properties(cpu/hpc_portable.cpp cpu/threefish_portable.cpp PROPERTIES
  COMPILE_OPTIONS -fno-tree-vectorize)

# Each wide instruction set is enabled for its own files, which run only after a check of the processor.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_sources cpu/hpc_avx2.cpp cpu/threefish_avx2.cpp)
  set(avx512_sources cpu/hpc_avx512.cpp cpu/threefish_avx512.cpp)
  target_sources(roundfold_kernels PRIVATE ${avx2_sources} ${avx512_sources})
  target_compile_definitions(roundfold_kernels PRIVATE ROUNDFOLD_X86_KERNELS)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(${avx512_sources} PROPERTIES COMPILE_OPTIONS -mavx512f)
  # HPC's steps are written in the order that suits a lone block, and GCC's own order is slower.
  set_property(SOURCE cpu/hpc_portable.cpp APPEND PROPERTY
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-schedule-insns2>")
endif()
