// Declaring commands and their flags. CLI11 stays behind this header, because it is slow to
// compile.
#pragma once

#include <functional>
#include <list>
#include <memory>

#include "app/cli/completion.hpp"
#include "support/flag.hpp"

namespace CLI {
class App;
}  // namespace CLI

namespace roundfold {

// One command's parser. Each function binds a flag, or a plain argument, to a variable that must
// outlive it. `kind` is what --help calls the value.
class Subcommand {
 public:
  using Run = std::function<ExitCode()>;

  Subcommand(CLI::App& app, const std::string& name, const std::string& summary, Run action);

  void footer(const std::string& text);

  void text(const std::string& name, std::string& value, const std::string& kind,
            const std::string& help);
  void text(const std::string& name, TextFlag& flag, const std::string& kind,
            const std::string& help);
  void required_text(const std::string& name, std::string& value, const std::string& kind,
                     const std::string& help);

  void files(const std::string& name, Strings& values, const std::string& help);
  void required_files(const std::string& name, Strings& values, const std::string& help);

  // It may be repeated. With `takes_several`, one flag also takes all the words up to the next.
  void list(const std::string& name, Strings& values, const std::string& kind,
            const std::string& help, bool takes_several = false);

  void flag(const std::string& name, bool& value, const std::string& help);
  void flag(const std::string& name, Flag& flag, const std::string& help);

  // --help shows the value that the first kind starts with.
  void number(const std::string& name, std::uint64_t& value, std::uint64_t least,
              std::uint64_t most, const std::string& help);
  void number(const std::string& name, std::optional<std::uint64_t>& value, std::uint64_t least,
              std::uint64_t most, const std::string& help);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] CommandSyntax syntax() const;
  [[nodiscard]] bool chosen() const;
  [[nodiscard]] ExitCode run() const;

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

  // Gives the command, and the flags that `action` will get, for the caller to bind. If they have a
  // member `json`, it is bound to --json.
  template <typename Flags>
  std::pair<Subcommand&, Flags&> add(const std::string& name, const std::string& summary,
                                     ExitCode (*action)(const Flags&)) {
    const auto flags = std::make_shared<Flags>();
    Subcommand& command =
        commands_.emplace_back(*app_, name, summary, [=] { return action(*flags); });
    if constexpr (requires { flags->json; }) {
      command.flag("--json", flags->json, "Print a JSON document");
    }
    return {command, *flags};
  }

  [[nodiscard]] std::map<std::string, CommandSyntax> syntax() const;

  ExitCode run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  std::list<Subcommand> commands_;
};

void declare_commands(CommandLine& commands);

}  // namespace roundfold
