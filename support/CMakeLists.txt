roundfold_layer(support FOLDERS .
  USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE_USES OpenSSL::Crypto PkgConfig::utf8proc tomlplusplus::tomlplusplus)
target_include_directories(roundfold_support SYSTEM PRIVATE ${MUSTACHE_FOLDER})
roundfold_share_headers(roundfold_support)
roundfold_optimize_lightly(roundfold_support)
set_source_files_properties(locations.cpp PROPERTIES
  COMPILE_DEFINITIONS "ROUNDFOLD_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
# An object of its own, so that a program that links the SystemC package needs no toml++.
set_source_files_properties(plan_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
