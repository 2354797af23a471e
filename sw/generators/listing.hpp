// Builds assembly text, a line at a time. Both assemblers take `;` for a comment.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

namespace roundfold::generators {

class Listing {
 public:
  // An instruction or a directive: `out.op("add a, r{}", 2)`.
  template <typename... Arguments>
  void op(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_indented(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  // The name, without its colon.
  template <typename... Arguments>
  void label(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_line(fmt::format(format, std::forward<Arguments>(arguments)...) + ":");
  }

  template <typename... Arguments>
  void comment(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_indented("; " + fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  // From the first column, as a definition or a line for the preprocessor must be.
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add_line(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  void blank() { add_line(""); }
  void append(const Listing& other) { text_ += other.text_; }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_line(std::string_view line);
  void add_indented(std::string_view line);

  std::string text_;
};

}  // namespace roundfold::generators
