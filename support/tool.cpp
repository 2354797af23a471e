#include "support/tool.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <mutex>

#include "support/error.hpp"
#include "support/locations.hpp"
#include "support/scratch_folder.hpp"

namespace roundfold {
namespace {

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_program(const std::string& program) {
  if (program.find('/') != std::string::npos) {
    return is_program(program) ? std::optional(fs::absolute(program)) : std::nullopt;
  }
  const std::string search_path = environment_variable("PATH").value_or("/usr/bin:/bin");
  for (const auto folder : split(search_path, ':')) {
    const fs::path candidate = fs::path(folder) / program;
    if (is_program(candidate)) return fs::absolute(candidate);
  }
  return std::nullopt;
}

// After an upgrade, older tools would give figures that claim to be from the pinned ones.
void require_current_pins(const ToolSpec& spec) {
  const fs::path mark = pinned_tools_folder() / "installed";
  if (!fs::exists(mark)) return;
  if (read_file(mark).ends_with(read_file(data_folder() / "fpga/requirements.txt"))) return;
  throw ToolError(fmt::format("{} is not the version that is pinned; {}", spec.name, spec.remedy));
}

Tool locate(const ToolSpec& spec) {
  if (const auto chosen = environment_variable(spec.variable)) {
    if (const auto path = find_program(*chosen)) return {spec.name, *path, {}, {}};
    throw ToolError(
        fmt::format("{} is missing: {} is {}, which is not a program; correct or unset it",
                    spec.name, spec.variable, shell_quote(*chosen)));
  }
  std::string program = spec.program;
  Environment environment;
  if (spec.pinned) {
    require_current_pins(spec);
    program = pinned_tools_folder() / "bin" / spec.program;
    environment["YOWASP_CACHE_DIR"] = pinned_tools_folder() / "compiled";
  }
  if (const auto path = find_program(program)) return {spec.name, *path, {}, environment};
  throw ToolError(fmt::format("{} is missing ({} was not found); {}, or name a program in {}",
                              spec.name, program, spec.remedy, spec.variable));
}

// Drops the details of the tool's build.
std::string version_in(std::string_view output) {
  for (const auto line : split(output, '\n')) {
    if (trim(line).empty()) continue;
    const auto details = line.find(", ");
    if (details == std::string_view::npos) return std::string(trim(line));
    const auto kept = line.substr(0, details);
    return std::string(kept) + (kept.find('(') == std::string_view::npos ? "" : ")");
  }
  return "unknown";
}

}  // namespace

Strings launch_words(const Tool& tool) {
  if (!tool.path.filename().string().starts_with("yowasp-")) return {tool.path};
  return {"/bin/sh", data_folder() / "scripts/run-yowasp", tool.path};
}

std::string ask_tool(const Tool& tool, const Strings& arguments) {
  const ScratchFolder scratch;
  Command command{.arguments = launch_words(tool),
                  .output = scratch.path() / "answer",
                  .environment = tool.environment,
                  .time_limit = std::chrono::minutes(15)};
  append(command.arguments, arguments);
  command.environment["TMPDIR"] = scratch.path();
  const Completion completion = run_process(command);
  std::string answer(trim(read_file(command.output)));
  if (completion.succeeded()) return answer;
  throw ProcessFailure(fmt::format("{} is broken: '{} {}' {}{}{}", tool.name, tool.path.string(),
                                   join(arguments, " "), completion.describe(),
                                   answer.empty() ? "" : ": ", split(answer, '\n').back()),
                       completion.signal());
}

const Tool& find_tool(const ToolSpec& spec) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, fs::path>, Tool> found;

  Tool tool = locate(spec);
  const std::pair key(tool.name, tool.path);
  const std::scoped_lock lock(mutex);
  if (!found.contains(key)) {
    tool.version = version_in(spec.version_flag.empty() ? "" : ask_tool(tool, {spec.version_flag}));
    found.emplace(key, std::move(tool));
  }
  return found.at(key);
}

}  // namespace roundfold
