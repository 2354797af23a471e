// Declaring commands and their flags. CLI11 stays behind this header, because it is slow to
// compile.
#pragma once

#include <functional>
#include <list>
#include <memory>

#include "app/cli/commands/commands.hpp"
#include "app/cli/completion.hpp"
#include "app/cli/files/flags.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace roundfold {

// One command's parser, with the arguments that it fills.
class Subcommand {
 public:
  using Run = std::function<ExitCode(const Arguments&)>;

  Subcommand(CLI::App& app, const std::string& name, const std::string& summary, Run action);

  // For `Arguments::given`.
  void record(const std::vector<Flag>& flags);

  void footer(const std::string& text);

  void text(const std::string& name, std::string& value, const std::string& kind,
            const std::string& help);
  void required_text(const std::string& name, std::string& value, const std::string& kind,
                     const std::string& help);

  void files(const std::string& name, const std::string& help);
  void required_files(const std::string& name, const std::string& help);

  // It may be repeated. With `takes_several`, one flag also takes all the words up to the next.
  void list(const std::string& name, Strings& values, const std::string& kind,
            const std::string& help, bool takes_several = false);

  void flag(const std::string& name, bool& value, const std::string& help);

  void number(const std::string& name, std::uint64_t& value, std::uint64_t least,
              std::uint64_t most, const std::string& help);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] CommandSyntax syntax() const;
  [[nodiscard]] bool chosen() const;
  [[nodiscard]] ExitCode run() const;

  Arguments arguments;

 private:
  void refuse_extras() const;

  CLI::App& parser_;
  Run run_;
};

class CommandLine {
 public:
  CommandLine();
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  // A command that takes --json.
  Subcommand& add(const std::string& name, const std::string& summary, Subcommand::Run action);

  // One whose output is the user's data, so that it does not.
  Subcommand& add_filter(const std::string& name, const std::string& summary,
                         Subcommand::Run action);

  [[nodiscard]] std::map<std::string, CommandSyntax> syntax() const;

  ExitCode run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  std::list<Subcommand> commands_;
};

}  // namespace roundfold
