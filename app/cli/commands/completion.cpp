// roundfold completion
#include <fmt/format.h>

#include "app/cli/subcommand.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

struct CompletionFlags {
  const CommandLine* commands = nullptr;
  std::string shell;
  TextFlag line;
};

ExitCode completion_command(const CompletionFlags& flags) {
  if (flags.line) {
    for (const auto& candidate : complete(flags.commands->syntax(), flags.line.text)) {
      fmt::print("{}\n", candidate);
    }
    return ExitCode::done;
  }
  if (flags.shell.empty()) throw InputError("name a shell: " + one_of(shell_names()));
  require_known("shell", flags.shell, shell_names());
  fmt::print("{}", read_file(data_folder() / "app/cli/completion" / ("roundfold." + flags.shell)));
  return ExitCode::done;
}

}  // namespace

void declare_completion(CommandLine& commands) {
  auto [command, flags] =
      commands.add("completion", "Print the script with which a shell completes these commands",
                   completion_command);
  flags.commands = &commands;
  command.text("SHELL", flags.shell, "", one_of(shell_names()));
  command.text("--line", flags.line, "TEXT", "List the words that could end this command line");
}

}  // namespace roundfold
