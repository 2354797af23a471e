// The tool as it is built without SystemC, simavr and FFTW.
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

using OptionalLibraries = ShellTest;

TEST_F(OptionalLibraries, ACommandThatNeedsOneSaysWhatToInstall) {
  expect_error("roundfold-minimal offload serpent --against cpu", 3, "install libsystemc-dev");
  expect_error("roundfold-minimal bench serpent --on avr:small", 3, "install libsimavr-dev");
  expect_error("head -c 9000 /dev/urandom | roundfold-minimal stats", 3, "install libfftw3-dev");
}

TEST_F(OptionalLibraries, TheRestWork) {
  EXPECT_EQ(output_of("roundfold-minimal kat serpent --on model --sample 0"),
            output_of("roundfold kat serpent --on model --sample 0"));
  output_of("roundfold-minimal export serpent --on avr:small --out kernel && ls kernel/Makefile");
}

}  // namespace
}  // namespace roundfold
