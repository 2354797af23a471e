#include "support/hdl_tables.hpp"

#include <algorithm>
#include <optional>

#include "support/verilog_outline.hpp"

namespace roundfold {
namespace {

struct TableName {
  std::string file;
  std::size_t at;
  std::string text;
  bool is_piece;  // of a name that the design puts together
};

bool is_readmem(const HdlToken& token) { return is_among(token.text, "$readmemh $readmemb"); }

// The strings that may be a table's name. They are all that could reach a parameter or a macro, if
// any table is named by one.
std::vector<TableName> table_names(const VerilogOutline& outline) {
  std::vector<TableName> direct;
  std::vector<TableName> all;
  bool is_any_indirect = false;
  for (const auto& [name, file] : outline.files()) {
    const HdlTokens& tokens = file.tokens;
    std::size_t end_of_pieces = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const HdlToken& token = tokens[i];
      const bool is_string = token.kind == HdlToken::Kind::string;
      const bool is_call = token.kind == HdlToken::Kind::task && tokens[i + 1].text == "(";
      if (!outline.needs_token(name, i)) continue;
      if (is_readmem(token)) {
        is_any_indirect |= tokens[i + 2].kind != HdlToken::Kind::string;
      } else if (token.text == "{" || token.text.starts_with("$sformat")) {
        if (i >= end_of_pieces) end_of_pieces = tokens.closing(i);
      } else if (is_call) {
        i = tokens.closing(i);
      } else if (is_string && tokens[i - 1].text != "`include" && !token.content().empty()) {
        all.push_back({name, i, token.content(), i < end_of_pieces});
        if (is_readmem(tokens[i - 2])) direct.push_back(all.back());
      }
    }
  }
  return is_any_indirect ? all : direct;
}

bool is_plain_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

// Verilator drops a last word that no line end follows.
std::string table_text(const fs::path& file) {
  const std::string text = read_text(file, {256 * mebibyte, 256 * mebibyte});
  return text.ends_with('\n') ? text : text + "\n";
}

class TableCarrier {
 public:
  TableCarrier(HdlDesign& hdl, const Strings& folders, const Strings& listed)
      : hdl_(hdl), folders_(folders), listed_(listed) {}

  // Returns the name of the copy.
  std::optional<std::string> carry(const TableName& name) {
    const auto file = find(name);
    if (!file) return std::nullopt;
    const auto [copy, is_new] = copies_.try_emplace(fs::canonical(*file));
    if (is_new) add(copy->second = hdl_.unused_name(file->filename()), *file);
    return copy->second;
  }

  // Whatever the strings could spell, as in {FOLDER, "/box.hex"} or $sformatf("box%0d.hex", n).
  // Such a name cannot be changed, so the copy has the same one.
  void carry_spelled(const std::vector<TableName>& names) {
    std::set<fs::path> bases(folders_.begin(), folders_.end());
    std::set<fs::path> subfolders{""};
    for (const TableName& name : names) {
      bases.insert(folder_of(name));
      const fs::path path = fs::path(name.text).lexically_normal();
      if (path.is_absolute() || path.string().starts_with("..")) continue;
      subfolders.insert({path, path.parent_path()});
    }
    for (const fs::path& base : bases) {
      for (const fs::path& subfolder : subfolders) {
        std::error_code error;
        for (const auto& entry : fs::directory_iterator(base / subfolder / ".", error)) {
          const fs::path file = entry.path().filename();
          const std::string copy = (subfolder / file).lexically_normal();
          if (hdl_.texts.contains(copy) || !is_plain_file(entry)) continue;
          if (is_spelled(file, names)) add(copy, entry.path().lexically_normal());
        }
      }
    }
  }

 private:
  static bool is_spelled(const std::string& file, const std::vector<TableName>& names) {
    bool has_start = false;
    bool has_end = false;
    for (const TableName& name : names) {
      const std::string piece = fs::path(name.text).filename();
      const std::string start = piece.substr(0, piece.find('%'));
      has_start |= !start.empty() && file.starts_with(start);
      const std::size_t dot = piece.rfind('.');
      has_end |= dot != piece.npos && file.ends_with(piece.substr(dot));
    }
    return has_start && has_end;
  }

  void add(const std::string& copy, const fs::path& file) {
    hdl_.texts[copy] = table_text(file);
    hdl_.origins[copy] = file;
  }

  [[nodiscard]] fs::path folder_of(const TableName& name) const {
    return fs::path(hdl_.origins.at(name.file)).parent_path();
  }

  [[nodiscard]] std::optional<fs::path> find(const TableName& name) const {
    const fs::path path = replace_all(name.text, "\\\\", "/");
    Strings folders = folders_;
    folders.insert(folders.begin(), folder_of(name));
    for (const fs::path folder : folders) {
      if (is_plain_file(folder / path)) return folder / path;
    }
    for (fs::path file : listed_) {
      if (file.filename() == path.filename() && is_plain_file(file)) return file;
    }
    return std::nullopt;
  }

  HdlDesign& hdl_;
  const Strings& folders_;
  const Strings& listed_;
  std::map<fs::path, std::string> copies_;
};

}  // namespace

bool is_table(const fs::path& file) {
  return is_among(lower(file.extension().string()), ".hex .mem .vmem .dat .data .bin .rom .txt");
}

bool reads_tables(const HdlDesign& hdl) {
  return std::ranges::any_of(hdl.texts, [](const auto& file) {
    return file.second.find("$readmem") != std::string::npos;
  });
}

void carry_tables(HdlDesign& hdl, const Strings& folders, const Strings& listed) {
  if (!reads_tables(hdl)) return;

  const HdlDesign original = hdl;
  const VerilogOutline outline(original);
  const std::vector<TableName> names = table_names(outline);
  TableCarrier carrier(hdl, folders, listed);
  std::map<std::string, HdlEdits> edits;
  for (const TableName& name : names) {
    const auto copy = name.is_piece ? std::nullopt : carrier.carry(name);
    if (!copy) continue;
    const auto file = edits.try_emplace(name.file, outline.files().at(name.file).tokens).first;
    file->second.replace(name.at, '"' + *copy + '"');
  }
  for (const auto& [file, changes] : edits) hdl.texts[file] = changes.result();
  if (std::ranges::any_of(names, &TableName::is_piece)) carrier.carry_spelled(names);
}

}  // namespace roundfold
