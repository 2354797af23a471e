// Runs shell commands in a folder of their own, with roundfold on the PATH.
#pragma once

#include "tests/helpers/helpers.hpp"

namespace roundfold {

class ShellTest : public testing::Test {
 protected:
  Outcome shell(const std::string& script) const {
    const std::string start = "set -o pipefail; cd " + shell_quote(folder.path()) +
                              "; PATH=" + shell_quote(build_folder()) + ":$PATH; ";
    return run_program({"bash", "-c", start + script});
  }

  // Of a script that must succeed.
  std::string output_of(const std::string& script) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.code, 0) << script << "\n" << outcome.err;
    return outcome.out;
  }

  void expect_error(const std::string& script, int code, const std::string& message) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.code, code) << script;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << script;
  }

  void put(const std::string& name, const Bytes& bytes) const {
    folder.write(name, std::string(bytes.begin(), bytes.end()));
  }

  Bytes get(const std::string& name) const {
    const std::string content = read_file(folder.path(name));
    return {content.begin(), content.end()};
  }

  Sandbox folder;
};

}  // namespace roundfold
