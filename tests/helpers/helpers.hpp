// What the tests share: running programs as a user would, and skipping visibly.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/cache.hpp"
#include "support/locations.hpp"
#include "support/scratch_folder.hpp"

namespace roundfold {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

struct Outcome {
  int code;  // minus the signal, if one ended it
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

std::string build_folder();
std::string roundfold_program();
Outcome run_program(const Strings& arguments, const Environment& environment = {});
Outcome run_roundfold(Strings arguments, const Environment& environment = {});

// A folder whose name has a space, so that every test also tries such paths.
class Sandbox {
 public:
  [[nodiscard]] std::string path(const std::string& name = "") const {
    return folder_.path() / name;
  }
  std::string write(const std::string& name, std::string_view content) const;

  // A copy of rtl/ in which the one occurrence of `from` in `file` has become `to`.
  [[nodiscard]] std::string faulty_rtl(const std::string& file, const std::string& from,
                                       const std::string& to) const;

 private:
  ScratchFolder folder_{"roundfold test "};
};

// A design's name as a test's name.
std::string test_name(const testing::TestParamInfo<std::string>& info);

fs::path vectors_folder();

// Why the tool cannot be used, or nothing.
std::string problem_with(const ToolSpec& spec);
std::string problem_with(const std::string& program);

bool process_is_running(int pid);

// Polls for up to a minute.
bool eventually(const std::function<bool()>& condition);

}  // namespace roundfold

// A missing tool is a visible skip, but a failure in CI.
#define REQUIRE_TOOL(tool)                                                \
  if (const std::string problem = problem_with(tool); !problem.empty()) { \
    if (environment_variable("CI")) FAIL() << problem;                    \
    GTEST_SKIP() << problem;                                              \
  }

#define REQUIRE_VECTORS()                                                     \
  if (!fs::exists(vectors_folder())) {                                        \
    GTEST_SKIP() << "no vector files; set ROUNDFOLD_VECTORS to their folder"; \
  }
