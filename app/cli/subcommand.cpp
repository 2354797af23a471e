#include "app/cli/subcommand.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace roundfold {
namespace {

// Any others are short forms and aliases.
std::string first_of(const std::string& names) { return names.substr(0, names.find(',')); }

// CLI11's own conversion would take -1 as a huge number and 010 as eight.
template <typename Value>
CLI::Option* add_number(CLI::App& parser, const std::string& name, Value& value,
                        std::uint64_t least, std::uint64_t most, const std::string& help) {
  const auto convert = [=, &value](const std::string& digits) {
    value = at_place(name, [&] { return parse_number(digits, least, most); });
  };
  return parser.add_option_function<std::string>(name, convert, help)->type_name("N");
}

}  // namespace

Subcommand::Subcommand(CLI::App& app, const std::string& name, const std::string& summary,
                       Run action)
    : parser_(*app.add_subcommand(name, summary)), run_(std::move(action)) {
  parser_.allow_extras();
}

void Subcommand::footer(const std::string& text) { parser_.footer(text); }

void Subcommand::text(const std::string& name, std::string& value, const std::string& kind,
                      const std::string& help) {
  parser_.add_option(name, value, help)->type_name(kind)->default_str(value);
}

void Subcommand::text(const std::string& name, TextFlag& flag, const std::string& kind,
                      const std::string& help) {
  flag.name = first_of(name);
  const auto note = [&flag](const std::string& value) {
    flag.is_given = true;
    flag.text = value;
  };
  parser_.add_option_function<std::string>(name, note, help)->type_name(kind);
}

void Subcommand::required_text(const std::string& name, std::string& value, const std::string& kind,
                               const std::string& help) {
  text(name, value, kind, help);
  parser_.get_option(name)->required();
}

void Subcommand::files(const std::string& name, Strings& values, const std::string& help) {
  parser_.add_option(name, values, help)->type_name("");
}

void Subcommand::required_files(const std::string& name, Strings& values, const std::string& help) {
  files(name, values, help);
  parser_.get_option(name)->required();
}

void Subcommand::list(const std::string& name, Strings& values, const std::string& kind,
                      const std::string& help, bool takes_several) {
  parser_.add_option(name, values, help)->type_name(kind)->allow_extra_args(takes_several);
}

void Subcommand::flag(const std::string& name, bool& value, const std::string& help) {
  parser_.add_flag(name, value, help);
}

void Subcommand::flag(const std::string& name, Flag& flag, const std::string& help) {
  flag.name = first_of(name);
  parser_.add_flag(name, flag.is_given, help);
}

void Subcommand::number(const std::string& name, std::uint64_t& value, std::uint64_t least,
                        std::uint64_t most, const std::string& help) {
  add_number(parser_, name, value, least, most, help)->default_str(std::to_string(value));
}

void Subcommand::number(const std::string& name, std::optional<std::uint64_t>& value,
                        std::uint64_t least, std::uint64_t most, const std::string& help) {
  add_number(parser_, name, value, least, most, help);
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
  return run_();
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>(
          "Verifies, synthesizes and times ciphers, to tell where each should run.", "roundfold")) {
  app_->allow_extras()->require_subcommand(0, 1);
  app_->set_version_flag("--version", "roundfold " ROUNDFOLD_VERSION);
}

CommandLine::~CommandLine() = default;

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
