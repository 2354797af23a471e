// The arguments of the commands that look after roundfold itself.
#include <fmt/format.h>

#include "app/cli/declarations.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

// Here, and not among the commands, because it needs the syntax of all the others.
ExitCode print_completion(const CommandLine& commands, const Arguments& arguments) {
  if (arguments.has("--line")) {
    for (const auto& candidate : complete(commands.syntax(), arguments.text("--line"))) {
      fmt::print("{}\n", candidate);
    }
    return ExitCode::done;
  }
  if (arguments.subject.empty()) throw InputError("name a shell: " + one_of(shell_names()));
  require_known("shell", arguments.subject, shell_names());
  fmt::print("{}",
             read_file(data_folder() / "app/cli/completion" / ("roundfold." + arguments.subject)));
  return ExitCode::done;
}

void declare_completion(Subcommand& command) {
  command.text("SHELL", command.arguments.subject, "", one_of(shell_names()));
  command.record({{"--line", "TEXT", "List the words that could end this command line"}});
}

void declare_worker(Subcommand& command) {
  command.required_text("FILE", command.arguments.subject, "", "The jobs of one array");
  command.record({{"TASK", "N", "Which of them"}});
}

void declare_cache(Subcommand& command) {
  command.arguments.subject = "show";
  command.text("ACTION", command.arguments.subject, "", "show or prune");
  command.record({{"--older-than", "AGE", "Prune what has not been used for 12h, 30d or 8w, say"},
                  {"--max-size", "SIZE", "Prune the least recently used, down to 500M or 10G, say"},
                  {"--all", "", "Prune all that is not in use"}});
}

void declare_doctor(Subcommand& command) {
  command.record({{"--install", "", "First fetch the pinned FPGA tools from PyPI, for this user"}});
}

}  // namespace

void declare_setup_commands(CommandLine& commands) {
  declare_doctor(commands.add("doctor", "Show which tools were found, and how to get the rest",
                              doctor_command));
  declare_cache(commands.add("cache", "Show or prune the cache", cache_command));
  declare_completion(commands.add_filter(
      "completion", "Print the script with which a shell completes these commands",
      [&](const Arguments& arguments) { return print_completion(commands, arguments); }));
  declare_worker(
      commands.add_filter("worker", "Run one job of a sweep; Slurm calls this", worker_command));
}

}  // namespace roundfold
