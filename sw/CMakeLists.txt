# libroundfold. It needs nothing but a compiler, so that other projects can build it alone.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cpu/*.cpp)
file(GLOB avx2_sources cpu/*_avx2.cpp)
file(GLOB avx512_sources cpu/*_avx512.cpp)
file(GLOB portable_sources cpu/*_portable.cpp cpu/serpent_key.cpp)
list(REMOVE_ITEM sources ${avx2_sources} ${avx512_sources})

add_library(roundfold_objects OBJECT ${sources})
set_target_properties(roundfold_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(roundfold_objects PRIVATE cxx_std_20)
target_include_directories(roundfold_objects PRIVATE include ..)
target_compile_definitions(roundfold_objects PRIVATE ROUNDFOLD_VERSION="${PROJECT_VERSION}")
# Optimized in every kind of build: otherwise a wide tier's files would each keep a copy of the
# standard library's inline functions, and the linker might choose that one for all tiers. Without
# exceptions, a C program can link the library with no C++ runtime.
target_compile_options(roundfold_objects PRIVATE -O2 -fno-exceptions -fno-semantic-interposition)
# Binding a function at its first call would save the registers, keys included, deep in the stack.
target_compile_options(roundfold_objects PRIVATE -fno-plt)

# GCC's vectorizer would only shuffle the scalar kernels' words between register files.
set_source_files_properties(${portable_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

# Each wide instruction set is enabled for its own files, which run only after a check of the processor.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_sources(roundfold_objects PRIVATE ${avx2_sources} ${avx512_sources})
  target_compile_definitions(roundfold_objects PRIVATE ROUNDFOLD_X86_KERNELS)
  set(avx2_options -mavx2 -mbmi -mbmi2 -fno-tree-vectorize)
  # The tests replace these, to run that tier's source on a processor without it.
  if(NOT DEFINED ROUNDFOLD_AVX512_OPTIONS)
    set(ROUNDFOLD_AVX512_OPTIONS -mavx512f -mavx512vl -mavx512bw)
  endif()
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "${avx2_options}")
  set_source_files_properties(${avx512_sources} PROPERTIES
    COMPILE_OPTIONS "${avx2_options};${ROUNDFOLD_AVX512_OPTIONS}")

  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC would clear a block with a string instruction that takes longer to start than memset takes.
    target_compile_options(roundfold_objects PRIVATE -mstringop-strategy=libcall)
    # These steps are written in a good order, which each of these passes would spoil.
    set_property(SOURCE cpu/hpc_portable.cpp cpu/serpent_avx2.cpp APPEND PROPERTY
      COMPILE_OPTIONS -fno-schedule-insns2)
    set_property(SOURCE cpu/serpent_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-reassoc)
    set_property(SOURCE cpu/serpent_avx2.cpp cpu/threefish_portable.cpp APPEND PROPERTY
      COMPILE_OPTIONS -fno-tree-ter)
  endif()
endif()

function(roundfold_add_library target kind public_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:roundfold_objects>)
  add_library(roundfold::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME roundfold EXPORT_NAME ${public_name})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
endfunction()

roundfold_add_library(roundfold_static STATIC roundfold)
roundfold_add_library(roundfold_shared SHARED shared)
set_target_properties(roundfold_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

if(ROUNDFOLD_INSTALL)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/roundfold)
  write_basic_package_version_file(roundfold-config-version.cmake COMPATIBILITY AnyNewerVersion)
  # Relative, so that it holds under any prefix given to cmake --install.
  file(RELATIVE_PATH include_from_pkgconfig
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(package/roundfold.pc.in roundfold.pc @ONLY)

  install(TARGETS roundfold_static roundfold_shared EXPORT roundfold-targets)
  install(DIRECTORY include/roundfold TYPE INCLUDE)
  install(EXPORT roundfold-targets NAMESPACE roundfold:: DESTINATION ${package_folder})
  install(FILES package/roundfold-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/roundfold-config-version.cmake DESTINATION ${package_folder})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/roundfold.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
