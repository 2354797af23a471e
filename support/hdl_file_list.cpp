#include "support/hdl_file_list.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"
#include "support/hdl_tokens.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

struct ListWord {
  std::string text;
  std::size_t line;
};

bool has_ending(const fs::path& file, std::string_view endings) {
  return is_among(lower(file.extension().string()), endings);
}

bool is_file_list(const fs::path& file) {
  return has_ending(file, ".f .fl .flist .filelist .files .list .lst .vc");
}

bool starts_comment(std::string_view text, bool is_within_word) {
  // A path may have a doubled slash or a wildcard.
  if (is_within_word) return text.starts_with("// ");
  return text.starts_with("//") || text.starts_with('#') || text.starts_with("/*");
}

// Quotes keep blanks within a word, and stay in it.
std::vector<ListWord> words_of_list(std::string_view text) {
  std::vector<ListWord> words;
  bool is_within_word = false;
  for (std::size_t line = 1; !text.empty();) {
    std::size_t length = 1;
    if (starts_comment(text, is_within_word)) {
      const std::string_view end = text.starts_with("/*") ? "*/" : "\n";
      length = std::min(text.find(end, 1), text.size()) + end.size();
      is_within_word = false;
    } else if (trim(text.substr(0, 1)).empty() || text.starts_with("\\\n")) {
      is_within_word = false;
    } else {
      const std::size_t close = text.find_first_of(std::string{text.front(), '\n'}, 1);
      const bool is_quote = text.front() == '"' || (text.front() == '\'' && !is_within_word);
      if (is_quote && close != text.npos && text[close] != '\n') length = close + 1;
      if (!is_within_word) words.push_back({"", line});
      words.back().text += text.substr(0, length);
      is_within_word = true;
    }
    line += static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n'));
    text.remove_prefix(std::min(length, text.size()));
  }
  return words;
}

std::string without_outer_quotes(const std::string& word) {
  const bool is_quoted = word.size() > 1 && word.front() == word.back() &&
                         (word.front() == '"' || word.front() == '\'');
  return is_quoted ? word.substr(1, word.size() - 2) : word;
}

// A wildcard may stand in the last part.
Strings paths_matching(const fs::path& pattern) {
  std::error_code error;
  if (fs::exists(pattern, error)) return {pattern};
  Strings paths;
  const fs::path folder = pattern.parent_path();
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.filename().c_str(), name.c_str(), FNM_PERIOD) != 0) continue;
    paths.push_back(folder / name);
  }
  std::ranges::sort(paths);
  return paths;
}

class ListReader {
 public:
  explicit ListReader(const HdlSources& given) : given_(given), listed_{given} {
    listed_.sources.files.clear();
    listed_.sources.defines.clear();
    listed_.sources.parameters.clear();
    listed_.sources.variables.clear();
    for (const std::string& file : given.files) add_file(file);
    // What is given beside the lists comes last, and so wins.
    append(listed_.sources.defines, given.defines);
    append(listed_.sources.parameters, given.parameters);
  }

  [[nodiscard]] const ListedSources& listed() const { return listed_; }

 private:
  void add_file(const fs::path& file) {
    if (is_file_list(file)) return read_list(file);
    listed_.sources.files.push_back(file);
  }

  void read_list(const fs::path& list) {
    const std::string text = read_text(list, {.file_bytes = 16 * mebibyte, .line_bytes = mebibyte});
    for (const fs::path& outer : open_lists_) {
      if (fs::equivalent(outer, list)) throw InputError(list.string() + " lists itself");
    }
    open_lists_.insert(open_lists_.begin(), list);
    listed_.list_folders.push_back(list.parent_path());
    const std::vector<ListWord> words = words_of_list(text);
    const auto lines = split(text, '\n');
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::size_t line = words[i].line;
      at_place(fmt::format("{}:{}", list.string(), line), [&] {
        const std::string word = without_outer_quotes(words[i].text);
        const std::string whole_line(trim(lines.at(line - 1)));
        if (takes_argument(word)) {
          if (++i == words.size()) throw InputError(word + " needs a value");
          take_option(word, without_outer_quotes(words[i].text));
        } else if (whole_line != word && !look_for(whole_line).empty()) {
          take_word(whole_line);  // a path with blanks and no quotes
          while (i + 1 < words.size() && words[i + 1].line == line) ++i;
        } else {
          take_word(word);
        }
      });
    }
    open_lists_.erase(open_lists_.begin());
  }

  static bool takes_argument(const std::string& word) {
    return is_among(word,
                    "-f -F -file -y -v -I -D -incdir -define -i -d --include -top --top "
                    "--top-module -s -timescale --timescale -l -o -work -L -access -Mdir --Mdir "
                    "-CFLAGS -LDFLAGS --default-language -makelib");
  }

  void take_word(const std::string& word) {
    if (word.starts_with('+')) {
      const auto parts = split(word, '+');
      for (std::size_t i = 2; i < parts.size(); ++i) {
        if (!parts[i].empty()) take_option("+" + std::string(parts[1]), std::string(parts[i]));
      }
    } else if (word.starts_with("-I") || word.starts_with("-D") || word.starts_with("-G")) {
      take_option(word.substr(0, 2), word.substr(2));
    } else if (!word.starts_with('-') &&
               !has_ending(word, ".c .cc .cpp .vlt .sdc .xdc .pcf .lpf")) {
      for (const std::string& file : require(word)) add_file(file);
    }
  }

  // Any other option is for one simulator, and says nothing of the hardware.
  void take_option(const std::string& option, const std::string& value) {
    HdlSources& sources = listed_.sources;
    if (is_among(option, "-f -F -file")) read_list(require(value).front());
    if (is_among(option, "-D -d -define +define")) {
      sources.defines.push_back(replace_all(with_variables(value), "\\\"", "\""));
    }
    if (option == "-G") sources.parameters.push_back(with_variables(value));
    if (option == "-v") append(listed_.library_files, require(value));
    if (option == "+libext") listed_.library_endings.push_back(value);
    // Simulators pass over a folder that is not there, so real lists have such folders.
    if (is_among(option, "-I -i -incdir --include +incdir -y")) {
      const Strings folders = look_for(as_path(value));
      append(sources.include_folders, folders);
      if (option == "-y") append(listed_.library_folders, folders);
    }
  }

  // As $NAME, ${NAME} or $(NAME).
  std::string with_variables(std::string word) {
    constexpr std::size_t longest = 4096;
    if (word.size() > longest) throw InputError("this is too long for a path: " + excerpt(word));
    static const std::regex variable(R"(\$(?:(\w+)|\{(\w+)\}|\((\w+)\)))");
    std::string done;
    for (std::smatch match; std::regex_search(word, match, variable); word = match.suffix()) {
      const std::string name = match.str(1) + match.str(2) + match.str(3);
      const auto value =
          given_.variables.contains(name) ? given_.variables.at(name) : environment_variable(name);
      if (!value) throw InputError(fmt::format("the environment variable {} is not set", name));
      listed_.sources.variables[name] = *value;
      done += match.prefix().str() + *value;
    }
    return done + word;
  }

  std::string as_path(const std::string& word) {
    return with_variables(replace_all(replace_all(word, "\"", ""), "\\", "/"));
  }

  [[nodiscard]] Strings look_for(const fs::path& path) const {
    for (const fs::path& list : open_lists_) {
      if (Strings found = paths_matching(list.parent_path() / path); !found.empty()) return found;
    }
    return paths_matching(given_.working_folder / path);
  }

  Strings require(const std::string& word) {
    const std::string path = as_path(word);
    if (Strings found = look_for(path); !found.empty()) return found;
    throw InputError(
        fmt::format("cannot find {}, from the list's folder or the working folder", excerpt(path)));
  }

  const HdlSources& given_;
  ListedSources listed_;
  std::vector<fs::path> open_lists_;  // the innermost first
};

}  // namespace

ListedSources expand_lists(const HdlSources& sources) { return ListReader(sources).listed(); }

}  // namespace roundfold
