// libFuzzer's entry point. ROUNDFOLD_FUZZ names the reader.
#include <cstdint>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "tests/fuzz/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace roundfold;
  static const fuzz::Reader read =
      fuzz::readers().at(environment_variable("ROUNDFOLD_FUZZ").value_or(""));
  try {
    read({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
