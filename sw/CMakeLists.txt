add_library(roundfold_kernels STATIC cpu/threefish.cpp cpu/threefish_portable.cpp cpu/tier.cpp)
set_target_properties(roundfold_kernels PROPERTIES OUTPUT_NAME roundfold)
target_include_directories(roundfold_kernels PUBLIC include)

# GCC's vectorizer would only shuffle the portable kernel's words between register files.
set_source_files_properties(cpu/threefish_portable.cpp PROPERTIES
  COMPILE_OPTIONS -fno-tree-vectorize)

# Each wide instruction set is enabled for one file, which runs only after a check of the processor.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_sources(roundfold_kernels PRIVATE cpu/threefish_avx2.cpp cpu/threefish_avx512.cpp)
  target_compile_definitions(roundfold_kernels PRIVATE ROUNDFOLD_X86_KERNELS)
  set_source_files_properties(cpu/threefish_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(cpu/threefish_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()
