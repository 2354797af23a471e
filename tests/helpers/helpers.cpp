#include "tests/helpers/helpers.hpp"

#include <algorithm>
#include <thread>

namespace roundfold {
namespace {

// Tests keep out of the user's cache, and property tests are seeded.
class TestEnvironment : public testing::Environment {
  void SetUp() override {
    setenv("ROUNDFOLD_CACHE", ROUNDFOLD_BUILD_FOLDER "/test cache", 1);
    setenv("RC_PARAMS", "seed=1", 0);
  }
};

const auto* const registered = testing::AddGlobalTestEnvironment(new TestEnvironment);

}  // namespace

std::string build_folder() { return ROUNDFOLD_BUILD_FOLDER; }
std::string roundfold_program() { return ROUNDFOLD_BUILD_FOLDER "/roundfold"; }

Outcome run_program(const Strings& arguments, const Environment& environment) {
  const Sandbox sandbox;
  const Completion completion = run_process({.arguments = arguments,
                                             .folder = sandbox.path(),
                                             .output = sandbox.path("out"),
                                             .errors = sandbox.path("err"),
                                             .environment = environment});
  const bool exited = completion.ending == Completion::Ending::exited;
  return {exited ? completion.status : -completion.status, read_file(sandbox.path("out")),
          read_file(sandbox.path("err"))};
}

Outcome run_roundfold(Strings arguments, const Environment& environment) {
  arguments.insert(arguments.begin(), roundfold_program());
  return run_program(arguments, environment);
}

std::string Sandbox::write(const std::string& name, std::string_view content) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  write_file(path(name), content);
  return path(name);
}

std::string Sandbox::faulty_rtl(const std::string& file, const std::string& from,
                                const std::string& to) const {
  if (!fs::exists(path("rtl"))) {
    fs::copy(data_folder() / "rtl", path("rtl"), fs::copy_options::recursive);
  }
  const std::string text = read_file(path("rtl/" + file));
  if (text.find(from) == std::string::npos || text.find(from) != text.rfind(from)) {
    throw std::logic_error("the text to replace is not there exactly once: " + from);
  }
  write("rtl/" + file, replace_all(text, from, to));
  return path("rtl");
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

fs::path vectors_folder() {
  const auto chosen = environment_variable("ROUNDFOLD_VECTORS");
  return chosen ? fs::absolute(*chosen) : data_folder().parent_path() / "shared/vectors";
}

std::string problem_with(const ToolSpec& spec) {
  try {
    find_tool(spec);
    return "";
  } catch (const ToolError& error) {
    return error.what();
  }
}

std::string problem_with(const std::string& program) {
  const bool found = run_program({"sh", "-c", "command -v " + program}).code == 0;
  return found ? "" : program + " is missing; scripts/test installs it";
}

bool process_is_running(int pid) {
  try {
    const std::string status = read_file("/proc/" + std::to_string(pid) + "/stat");
    return status.at(status.rfind(')') + 2) != 'Z';
  } catch (const InputError&) {
    return false;
  }
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

}  // namespace roundfold
