roundfold_layer(bench FOLDERS bench buses families own vectors
  USES roundfold_support roundfold_models roundfold_by_name roundfold_driver
  PRIVATE_USES ${CMAKE_DL_LIBS})
roundfold_layer(formal FOLDERS formal USES roundfold_support roundfold_models)
roundfold_layer(stats FOLDERS stats
  USES roundfold_support PRIVATE_USES Boost::headers PkgConfig::fftw)
roundfold_layer(verif FOLDERS engines mcu traces
  USES roundfold_bench roundfold_finalists roundfold_formal roundfold_generators roundfold_stats
  PRIVATE_USES PkgConfig::simavr)
roundfold_share_headers(roundfold_bench roundfold_formal roundfold_stats roundfold_verif)

add_subdirectory(platform)
