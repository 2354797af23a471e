// In a build without simavr.
#include "support/error.hpp"
#include "verif/mcu/avr_program.hpp"

namespace roundfold::mcu::avr {

std::unique_ptr<Program> load_kernel(const Cache& /*cache*/, const Kernel& /*kernel*/) {
  throw ToolError(
      "running AVR code needs simavr; install libsimavr-dev and libelf-dev, and build roundfold "
      "again");
}

}  // namespace roundfold::mcu::avr
