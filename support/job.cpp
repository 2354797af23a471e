#include "support/job.hpp"

#include <fmt/format.h>

namespace roundfold {

void Job::write(const std::string& name, std::string_view content) const {
  fs::create_directories((folder_ / name).parent_path());
  write_file(folder_ / name, content);
}

std::string Job::read(const std::string& name) const {
  if (!fs::exists(folder_ / name)) throw JobFailure("a tool did not write " + name);
  return read_file(folder_ / name);
}

void Job::link(const fs::path& file) const {
  std::error_code error;
  fs::create_hard_link(file, folder_ / file.filename(), error);
  if (error) fs::copy_file(file, folder_ / file.filename());
}

Completion Job::try_run(const Tool& tool, const Step& step) {
  Command command{.arguments = launch_words(tool),
                  .folder = folder_,
                  .output = folder_ / (step.name + ".out"),
                  .environment = tool.environment,
                  .time_limit = step.time_limit,
                  .should_stop = step.should_stop};
  append(command.arguments, step.arguments);

  Strings words;
  for (const auto& [name, value] : tool.environment) {
    words.push_back(fmt::format("{}={}", name, shell_quote(value)));
  }
  for (const auto& argument : command.arguments) words.push_back(shell_quote(argument));
  recipe_ += join(words, " ") + "\n";
  write("rerun.sh", recipe_);

  // A killed tool cannot remove its temporary files, so they go where we can. The path is relative
  // because some tools pass it to a shell unquoted.
  command.environment["TMPDIR"] = "tmp";
  fs::create_directories(folder_ / "tmp");
  const Completion completion = run_process(command);
  std::error_code ignored;
  fs::remove_all(folder_ / "tmp", ignored);
  return completion;
}

void Job::run(const Tool& tool, const Step& step) {
  const Completion completion = try_run(tool, step);
  if (!completion.succeeded()) throw failure(tool, step, completion);
}

std::string Job::errors_of(const Step& step) const {
  constexpr std::size_t most_lines = 3;
  std::string log = read(step.name + ".out");
  if (fs::exists(folder_ / (step.name + ".log"))) log = read(step.name + ".log") + log;
  // Verilator's warnings would crowd out its errors.
  log = replace_all(log, "%Warning", "Warning");
  const auto lines = split(trim(log), '\n');
  Strings errors;
  for (const auto line : lines) {
    const auto has = [&](const char* sign) { return lower(line).find(sign) != std::string::npos; };
    // Linkers and sdcc have words of their own.
    const bool is_error = has("error:") || has(": error ") || has("undefined reference") ||
                          has("multiple definition") || has("?aslink") || line.starts_with('%');
    if (is_error && errors.size() < most_lines && !contains(errors, line))
      errors.emplace_back(line);
  }
  return errors.empty() ? std::string(lines.back()) : join(errors, "\n  ");
}

JobFailure Job::failure(const Tool& tool, const Step& step, const Completion& completion) const {
  const std::string errors = errors_of(step);
  return JobFailure(fmt::format("{} {}{}{}", tool.name, completion.describe(),
                                errors.empty() ? "" : ": ", errors),
                    completion.signal());
}

}  // namespace roundfold
