#include "app/report/latex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/report/letters.hpp"
#include "support/template.hpp"

namespace roundfold {
namespace {

// A tabular cannot break, so a long table is several, each of which fits a page.
constexpr std::size_t lines_a_page = 40;

bool is_in_the_default_fonts(char32_t letter) {
  return letter < 0x80 || (letter >= U'À' && letter <= U'ÿ' &&
                           std::u32string_view(U"ÐÞðþ").find(letter) == std::u32string_view::npos);
}

Json line_of(const Strings& cells, bool is_bold = false) {
  Strings texts;
  for (const auto& cell : cells) texts.push_back(cell == "-" ? "--" : latex_text(cell));
  return {{"first", texts.front()},
          {"rest", Strings(texts.begin() + 1, texts.end())},
          {"is_bold", is_bold}};
}

Json tabulars(const Table& table) {
  std::string alignment;
  Strings headings;
  for (const auto& column : table.columns) {
    alignment += column.numeric ? 'r' : 'l';
    headings.push_back(column.heading);
  }
  Json pages = Json::array({Json::object()});
  for (std::size_t i = 0; i < table.lines.size(); ++i) {
    if (i > 0 && i % lines_a_page == 0) pages.push_back({{"follows_another", true}});
    pages.back()["lines"].push_back(line_of(table.lines[i].cells, table.lines[i].on_frontier));
  }
  return {{"alignment", alignment}, {"headings", line_of(headings)}, {"pages", pages}};
}

std::string method_of(const Table& table) {
  const bool has_frontier = std::ranges::any_of(table.lines, &Table::Line::on_frontier);
  return latex_text(table.method) +
         (has_frontier ? " Bold designs are on the frontier of their algorithm and device." : "");
}

}  // namespace

std::string latex_text(std::string_view text) {
  // After the end of a line, [ and * would be read as its options.
  static const std::map<char32_t, std::string> special{{'\\', "\\textbackslash{}"},
                                                       {'{', "\\{"},
                                                       {'}', "\\}"},
                                                       {'$', "\\$"},
                                                       {'&', "\\&"},
                                                       {'#', "\\#"},
                                                       {'%', "\\%"},
                                                       {'_', "\\_"},
                                                       {'^', "\\textasciicircum{}"},
                                                       {'~', "\\textasciitilde{}"},
                                                       {'<', "\\textless{}"},
                                                       {'>', "\\textgreater{}"},
                                                       {'|', "\\textbar{}"},
                                                       {'"', "\\texttt{\\char34}"},
                                                       {'`', "\\texttt{\\char18}"},
                                                       {'[', "{[}"},
                                                       {'*', "{*}"},
                                                       {U'†', "\\dag{}"},
                                                       {U'…', "\\dots{}"}};
  std::string escaped;
  char32_t last = 0;
  for (const char32_t letter : letters_of(text)) {
    const bool would_be_a_ligature = letter == last && (letter == '-' || letter == '\'');
    if (would_be_a_ligature) escaped += "{}";
    last = letter;
    if (special.contains(letter)) {
      escaped += special.at(letter);
    } else if (is_in_the_default_fonts(letter)) {
      escaped += utf8_of({&letter, 1});
    } else {
      escaped += fmt::format("(U+{:04X})", static_cast<std::uint32_t>(letter));
    }
  }
  return escaped;
}

FolderContent latex_files(const std::vector<Table>& tables) {
  FolderContent files;
  Json listed;
  for (const Table& table : tables) {
    listed.push_back(
        {{"name", table.name}, {"title", latex_text(table.title)}, {"method", method_of(table)}});
    Json values = tabulars(table);
    values.update(listed.back());
    files["table-" + table.name + ".tex"] = fill_template("app/report/templates/table.tex", values);
  }
  if (!tables.empty()) {
    files["tables.tex"] = fill_template("app/report/templates/tables.tex", {{"tables", listed}});
  }
  return files;
}

}  // namespace roundfold
