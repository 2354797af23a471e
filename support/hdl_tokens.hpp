// Verilog and VHDL as words and signs, which is enough to find names and to edit round them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace roundfold {

struct HdlToken {
  enum class Kind { other, word, string, task, directive, attribute };
  Kind kind = Kind::other;
  std::string_view text{};   // within the source
  std::string_view macro{};  // the name of the `define that it is part of

  [[nodiscard]] bool is_word() const { return kind == Kind::word; }

  // A string without its quotes, or an escaped name without its backslash.
  [[nodiscard]] std::string content() const;
};

// Without comments. The source must outlive them.
class HdlTokens {
 public:
  static HdlTokens of_verilog(std::string_view source);
  static HdlTokens of_vhdl(std::string_view source);

  [[nodiscard]] std::string_view source() const { return source_; }
  [[nodiscard]] std::size_t size() const { return tokens_.size(); }

  // Empty beyond either end, so that a neighbour needs no test.
  [[nodiscard]] const HdlToken& operator[](std::size_t index) const;

  // The index of the bracket that closes this one.
  [[nodiscard]] std::size_t closing(std::size_t open) const;

  // The index of the first such token from here on, outside any brackets that open on the way.
  [[nodiscard]] std::size_t next(std::string_view text, std::size_t from) const;

  // The source from one token to another, with both.
  [[nodiscard]] std::string_view span(std::size_t first, std::size_t last) const;

 private:
  std::string_view source_;
  std::vector<HdlToken> tokens_;
};

// Changes to tokens. All else stays, so a tool's line numbers hold for the original.
class HdlEdits {
 public:
  explicit HdlEdits(const HdlTokens& tokens) : tokens_(tokens) {}

  void replace(std::size_t index, std::string text) { changes_[index] = std::move(text); }
  void remove(std::size_t first, std::size_t last);

  [[nodiscard]] std::string result() const;

 private:
  const HdlTokens& tokens_;
  std::map<std::size_t, std::string> changes_;
};

// Whether it is among the words of a list that has a space between each two.
bool is_among(std::string_view word, std::string_view words);

}  // namespace roundfold
