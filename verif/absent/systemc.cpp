// In a build without SystemC.
#include "support/error.hpp"
#include "verif/platform/platform.hpp"

namespace roundfold {

void with_systemc(const std::function<void()>& /*work*/) {
  throw ToolError("the platform needs SystemC; install libsystemc-dev, and build roundfold again");
}

// A platform exists only within `with_systemc`, so these are for the linker alone.
class Platform::System {};
Platform::Platform(std::unique_ptr<RegisterPort> /*registers*/, const PlatformTiming& /*timing*/) {}
Platform::~Platform() = default;
PlatformCost Platform::run(const Program& /*program*/) { return {}; }

}  // namespace roundfold
