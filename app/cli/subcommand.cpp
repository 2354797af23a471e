#include "app/cli/subcommand.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace roundfold {

Subcommand::Subcommand(CLI::App& app, const std::string& name, const std::string& summary,
                       Run action)
    : parser_(*app.add_subcommand(name, summary)), run_(std::move(action)) {
  parser_.allow_extras();
}

void Subcommand::record(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    const auto note = [this, name = flag.name](const std::string& value) {
      arguments.given[name] = value;
    };
    const std::string names = flag.alias.empty() ? flag.name : flag.name + "," + flag.alias;
    if (flag.kind.empty()) {
      parser_.add_flag_callback(
          names, [note] { note(""); }, flag.help);
    } else {
      parser_.add_option_function<std::string>(names, note, flag.help)->type_name(flag.kind);
    }
  }
}

void Subcommand::footer(const std::string& text) { parser_.footer(text); }

void Subcommand::text(const std::string& name, std::string& value, const std::string& kind,
                      const std::string& help) {
  parser_.add_option(name, value, help)->type_name(kind)->default_str(value);
}

void Subcommand::required_text(const std::string& name, std::string& value, const std::string& kind,
                               const std::string& help) {
  text(name, value, kind, help);
  parser_.get_option(name)->required();
}

void Subcommand::files(const std::string& name, const std::string& help) {
  parser_.add_option(name, arguments.files, help)->type_name("");
}

void Subcommand::required_files(const std::string& name, const std::string& help) {
  files(name, help);
  parser_.get_option(name)->required();
}

void Subcommand::list(const std::string& name, Strings& values, const std::string& kind,
                      const std::string& help, bool takes_several) {
  parser_.add_option(name, values, help)->type_name(kind)->allow_extra_args(takes_several);
}

void Subcommand::flag(const std::string& name, bool& value, const std::string& help) {
  parser_.add_flag(name, value, help);
}

// CLI11's own conversion would take -1 as a huge number and 010 as eight.
void Subcommand::number(const std::string& name, std::uint64_t& value, std::uint64_t least,
                        std::uint64_t most, const std::string& help) {
  const auto convert = [=, &value](const std::string& digits) {
    value = at_place(name, [&] { return parse_number(digits, least, most); });
  };
  auto* option = parser_.add_option_function<std::string>(name, convert, help)->type_name("N");
  if (value >= least && value <= most) option->default_str(std::to_string(value));
}

const std::string& Subcommand::name() const { return parser_.get_name(); }

CommandSyntax Subcommand::syntax() const {
  CommandSyntax syntax;
  for (const CLI::Option* option : parser_.get_options()) {
    if (option->get_positional() && syntax.subject.empty()) syntax.subject = option->get_name();
    for (const auto& name : option->get_lnames()) {
      syntax.flags["--" + name] = option->get_items_expected_max() > 0;
    }
  }
  return syntax;
}

bool Subcommand::chosen() const { return parser_.parsed(); }

void Subcommand::refuse_extras() const {
  Strings extras = parser_.remaining();
  std::erase(extras, "--");
  if (extras.empty()) return;
  Strings options;
  for (const CLI::Option* option : parser_.get_options()) {
    if (option->nonpositional()) options.push_back(option->get_name());
  }
  throw InputError(fmt::format("unexpected argument {}; {} takes {}", excerpt(extras.front()),
                               name(), one_of(options)));
}

ExitCode Subcommand::run() const {
  refuse_extras();
  return run_(arguments);
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>(
          "Verifies, synthesizes and times ciphers, to tell where each should run.", "roundfold")) {
  app_->allow_extras()->require_subcommand(0, 1);
  app_->set_version_flag("--version", "roundfold " ROUNDFOLD_VERSION);
}

CommandLine::~CommandLine() = default;

Subcommand& CommandLine::add(const std::string& name, const std::string& summary,
                             Subcommand::Run action) {
  Subcommand& command = add_filter(name, summary, std::move(action));
  command.flag("--json", command.arguments.json, "Print a JSON document");
  return command;
}

Subcommand& CommandLine::add_filter(const std::string& name, const std::string& summary,
                                    Subcommand::Run action) {
  return commands_.emplace_back(*app_, name, summary, std::move(action));
}

std::map<std::string, CommandSyntax> CommandLine::syntax() const {
  std::map<std::string, CommandSyntax> all;
  for (const Subcommand& command : commands_) all[command.name()] = command.syntax();
  return all;
}

ExitCode CommandLine::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    const auto named = app_->get_subcommands();
    const std::string command = named.empty() ? "" : named.front()->get_name() + " ";
    throw InputError(fmt::format("{}; see roundfold {}--help", error.what(), command));
  }

  Strings names;
  for (const Subcommand& command : commands_) names.push_back(command.name());
  if (!app_->remaining().empty()) require_known("command", app_->remaining().front(), names);
  for (const Subcommand& command : commands_) {
    if (command.chosen()) return command.run();
  }
  throw InputError(fmt::format("name a command: {}; see roundfold --help", one_of(names)));
}

}  // namespace roundfold
