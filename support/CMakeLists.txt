add_library(roundfold_support STATIC
  cache.cpp
  cache_checksums.cpp
  cache_contents.cpp
  cache_layout.cpp
  digest.cpp
  draft.cpp
  file_lock.cpp
  files.cpp
  hdl.cpp
  hdl_sources.cpp
  interrupt.cpp
  job.cpp
  locations.cpp
  process.cpp
  resources.cpp
  streams.cpp
  text.cpp
  tool.cpp
  unicode.cpp
  work_queue.cpp)
target_link_libraries(roundfold_support
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE OpenSSL::Crypto PkgConfig::utf8proc)
set_source_files_properties(locations.cpp PROPERTIES
  COMPILE_DEFINITIONS "ROUNDFOLD_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
