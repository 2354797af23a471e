// In a build without FFTW.
#include "support/error.hpp"
#include "verif/stats/tests.hpp"

namespace roundfold::stats {

Test spectral {
  throw ToolError("the spectral test needs FFTW; install libfftw3-dev, and build roundfold again");
}

}  // namespace roundfold::stats
