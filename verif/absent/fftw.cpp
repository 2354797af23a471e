// In a build without FFTW.
#include "support/error.hpp"
#include "verif/stats/tests.hpp"

namespace roundfold::stats {

Results spectral(const Sequence& /*bits*/, const Parameters& /*parameters*/) {
  throw ToolError("the spectral test needs FFTW; install libfftw3-dev, and build roundfold again");
}

}  // namespace roundfold::stats
