roundfold_layer(record FOLDERS formal record vectors
  USES roundfold_support roundfold_models roundfold::roundfold)
roundfold_layer(bench FOLDERS bench buses own
  USES roundfold_record roundfold_driver PRIVATE_USES ${CMAKE_DL_LIBS})
roundfold_layer(engines FOLDERS engines mcu USES roundfold_bench PRIVATE_USES PkgConfig::simavr)
roundfold_layer(stats FOLDERS stats
  USES roundfold_support PRIVATE_USES Boost::headers PkgConfig::fftw)
roundfold_share_headers(roundfold_record roundfold_bench roundfold_engines roundfold_stats)

add_subdirectory(platform)
