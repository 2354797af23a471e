// The private Python environment that scripts/test installs for the tests.
#pragma once

#include "tests/helpers/helpers.hpp"

namespace roundfold {

// As one word of a shell command.
inline std::string python_tool(const std::string& name) {
  const fs::path folder =
      environment_variable("ROUNDFOLD_TEST_TOOLS").value_or(data_folder() / ".test-tools");
  return shell_quote((fs::absolute(folder) / "bin" / name).string());
}

}  // namespace roundfold
