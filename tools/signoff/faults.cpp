#include "tools/signoff/faults.hpp"

#include <regex>

#include "support/text.hpp"

namespace roundfold::signoff {
namespace {

struct Rule {
  std::regex pattern;
  const char* replacement;
};

const std::vector<Rule>& rules() {
  const auto rule = [](const char* pattern, const char* replacement) {
    return Rule{std::regex(pattern), replacement};
  };
  static const std::vector<Rule> all{
      rule(" &&", " ||"),
      rule(R"( \|\|)", " &&"),
      rule(" == ", " != "),
      rule(" != ", " == "),
      rule(R"( \+ )", " - "),
      rule(" - ", " + "),
      rule(R"( \^ )", " | "),
      rule(" & ", " | "),
      rule(R"( \| )", " & "),
      rule(" < ", " <= "),
      rule(" > ", " >= "),
      rule(" >= ", " > "),
      rule(" << ", " >> "),
      rule(" >> ", " << "),
      rule(R"([!~](?=[\w(]))", ""),
      rule(R"(\b1'b0)", "1'b1"),
      rule(R"(\b1'b1)", "1'b0"),
      rule("'0", "'1"),
      rule(R"( && !?\w+(?=[ ;)])(?! [=!<>]))", ""),
      rule(R"( \|\| !?\w+(?=[ ;)])(?! [=!<>]))", ""),
      rule(R"(\bif \((?=[!a-z]))", "if (1'b1 || "),
      rule(R"(\bif \((!?[a-z][^()]*)\))", "if (1'b0 && ($1))"),
      rule(R"(\b(\w+_q) +<= [^;]+;)", "$1 <= $1;"),
      rule(R"(('[dh][0-9a-f_]*)[1-9a-f]\b)", "$010"),
      rule(R"(('[dh][0-9a-f_]*)0\b)", "$011"),
  };
  return all;
}

bool is_left_alone(const std::string& code) {
  static const std::regex pattern(
      R"(^\s*(input|output|logic|parameter|typedef|function|for)\b|g_bad|unused)");
  return std::regex_search(code, pattern);
}

}  // namespace

std::vector<Fault> possible_faults(const std::string& file, std::string_view text) {
  std::vector<Fault> faults;
  const auto lines = split(text, '\n');
  bool in_assertions = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].starts_with('`')) in_assertions = lines[i] == "`ifdef ROUNDFOLD_ASSERTIONS";
    const std::string code(trim(lines[i].substr(0, lines[i].find("//"))));
    // A long condition has its label on the next line.
    const bool checks_parameter =
        i + 1 < lines.size() && trim(lines[i + 1]).starts_with("begin : g_bad");
    if (in_assertions || is_left_alone(code) || checks_parameter) continue;
    for (const auto& [pattern, replacement] : rules()) {
      for (std::sregex_iterator match(code.begin(), code.end(), pattern), end; match != end;
           ++match) {
        std::string changed = code;
        changed.replace(match->position(), match->length(), match->format(replacement));
        faults.push_back({file, i + 1, code, changed});
      }
    }
  }
  return faults;
}

std::string with_fault(std::string_view text, const Fault& fault) {
  std::size_t start = 0;
  for (std::size_t line = 1; line < fault.line; ++line) start = text.find('\n', start) + 1;
  return std::string(text).replace(text.find(fault.before, start), fault.before.size(),
                                   fault.after);
}

}  // namespace roundfold::signoff
