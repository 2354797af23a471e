#include "support/hdl_tokens.hpp"

#include <algorithm>

namespace roundfold {
namespace {

using TokenKind = HdlToken::Kind;

struct Lexeme {
  TokenKind kind;
  std::size_t length;
};

bool is_of_name(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; }

std::size_t end_of_name(std::string_view text, std::size_t from) {
  while (from < text.size() && is_of_name(text[from])) ++from;
  return from;
}

std::size_t just_after(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == text.npos ? text.size() : at + end.size();
}

// Of the blank or comment at the start, if there is one.
std::size_t gap_length(std::string_view text, std::string_view line_comment) {
  if (text.starts_with(line_comment)) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return just_after(text, "*/", 2);
  return std::isspace(static_cast<unsigned char>(text.front())) != 0 ? 1 : 0;
}

std::size_t verilog_string_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// As opposed to the (*) of a sensitivity list.
bool starts_attribute(std::string_view text) {
  if (!text.starts_with("(*")) return false;
  const std::size_t after = text.find_first_not_of(" \t\r\n", 2);
  return after != text.npos && text[after] != ')';
}

Lexeme verilog_lexeme(std::string_view text) {
  const unsigned char first = text.front();
  if (first == '"') return {TokenKind::string, verilog_string_length(text)};
  if (text.starts_with("``") || text.starts_with("`\"") || text.starts_with("::")) {
    return {TokenKind::other, 2};
  }
  if (first == '`') return {TokenKind::directive, end_of_name(text, 1)};
  if (first == '$') return {TokenKind::task, end_of_name(text, 1)};
  if (first == '\\') return {TokenKind::word, std::min(text.find_first_of(" \t\r\n"), text.size())};
  if (first == '\'' || std::isdigit(first) != 0) return {TokenKind::other, end_of_name(text, 1)};
  if (is_of_name(first)) return {TokenKind::word, end_of_name(text, 1)};
  if (starts_attribute(text)) return {TokenKind::attribute, just_after(text, "*)", 2)};
  return {TokenKind::other, 1};
}

Lexeme vhdl_lexeme(std::string_view text) {
  const unsigned char first = text.front();
  if (first == '"') return {TokenKind::string, just_after(text, "\"", 1)};
  if (first == '\\') return {TokenKind::word, just_after(text, "\\", 1)};
  // A character, but not the start of a qualified expression such as bit'('1').
  const bool is_quoted = first == '\'' && text.size() > 2 && text[2] == '\'';
  const bool is_qualified = text.size() > 4 && text[1] == '(' && text[4] == '\'';
  if (is_quoted && !is_qualified) {
    return {TokenKind::other, 3};
  }
  if (text.starts_with(":=")) return {TokenKind::other, 2};
  if (!is_of_name(first)) return {TokenKind::other, 1};
  return {std::isdigit(first) != 0 ? TokenKind::other : TokenKind::word, end_of_name(text, 1)};
}

}  // namespace

std::string HdlToken::content() const {
  if (kind == Kind::string) return std::string(text.substr(1, text.size() - 2));
  return std::string(text.substr(text.starts_with('\\') ? 1 : 0));
}

HdlTokens HdlTokens::of_verilog(std::string_view source) {
  HdlTokens all;
  all.source_ = source;
  std::string_view macro;
  while (!source.empty()) {
    std::size_t length = gap_length(source, "//");
    if (source.starts_with("\\\n") || source.starts_with("\\\r\n")) {
      length = source.find('\n') + 1;
    } else if (source.front() == '\n') {
      macro = {};
    } else if (length == 0) {
      const Lexeme lexeme = verilog_lexeme(source);
      length = lexeme.length;
      if (all[all.size() - 1].text == "`define" && macro.empty()) {
        macro = all.tokens_.back().macro = source.substr(0, length);
      }
      all.tokens_.push_back({lexeme.kind, source.substr(0, length), macro});
    } else if (!macro.empty() && source.substr(0, length).ends_with('\\')) {
      length = std::min(length + 1, source.size());  // the macro goes on after a comment
    }
    source.remove_prefix(length);
  }
  return all;
}

HdlTokens HdlTokens::of_vhdl(std::string_view source) {
  HdlTokens all;
  all.source_ = source;
  while (!source.empty()) {
    std::size_t length = gap_length(source, "--");
    if (length == 0) {
      const Lexeme lexeme = vhdl_lexeme(source);
      length = lexeme.length;
      all.tokens_.push_back({lexeme.kind, source.substr(0, length)});
    }
    source.remove_prefix(length);
  }
  return all;
}

const HdlToken& HdlTokens::operator[](std::size_t index) const {
  static const HdlToken none;
  return index < size() ? tokens_[index] : none;
}

std::size_t HdlTokens::closing(std::size_t open) const {
  int depth = 0;
  for (std::size_t i = open; i < size(); ++i) {
    if (is_among(tokens_[i].text, "( [ {")) ++depth;
    if (is_among(tokens_[i].text, ") ] }") && --depth == 0) return i;
  }
  return size();
}

std::size_t HdlTokens::next(std::string_view text, std::size_t from) const {
  for (std::size_t i = from; i < size(); ++i) {
    if (tokens_[i].text == text) return i;
    if (is_among(tokens_[i].text, "( [ {")) i = closing(i);
  }
  return size();
}

std::string_view HdlTokens::span(std::size_t first, std::size_t last) const {
  if (first > last || last >= size()) return {};
  return {tokens_[first].text.begin(), tokens_[last].text.end()};
}

void HdlEdits::remove(std::size_t first, std::size_t last) {
  for (std::size_t i = first; i <= last && i < tokens_.size(); ++i) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(tokens_[i].text, '\n'));
    replace(i, " " + std::string(lines, '\n'));
  }
}

std::string HdlEdits::result() const {
  std::string text;
  const std::string_view source = tokens_.source();
  std::string_view::const_iterator done = source.begin();
  for (const auto& [index, with] : changes_) {
    text.append(done, tokens_[index].text.begin()).append(with);
    done = tokens_[index].text.end();
  }
  return text.append(done, source.end());
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (auto at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

}  // namespace roundfold
