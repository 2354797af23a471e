#include "verif/model/supercop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "support/error.hpp"
#include "support/template.hpp"
#include "support/text.hpp"

namespace roundfold::supercop {
namespace {

constexpr std::string_view compression = "crypto_hashblocks";

std::string filled(const std::string& name, const Json& values) {
  return fill_template("verif/model/supercop/" + name + ".in", values);
}

}  // namespace

fs::path implementation_in(const fs::path& folder, const std::string& algorithm,
                           const std::function<bool(const fs::path&)>& has_sources) {
  // An operation's folder holds the programs that test it, and the algorithms' folders.
  if (has_sources(folder) && !fs::exists(folder / "try.c")) return folder;
  Strings choices;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.is_directory()) choices.push_back(entry.path().filename());
  }
  std::ranges::sort(choices);
  for (const std::string& usual : Strings{algorithm, replace_all(algorithm, "-", ""), "ref"}) {
    if (contains(choices, usual)) return implementation_in(folder / usual, algorithm, has_sources);
  }
  if (choices.empty()) return folder;
  if (choices.size() == 1) return implementation_in(folder / choices[0], algorithm, has_sources);
  throw InputError(fmt::format("{} has no sources; name one of its folders: {}", folder.string(),
                               one_of(choices)));
}

std::optional<fs::path> folder_behind(const std::string& header, const fs::path& file) {
  const std::string function = fs::path(header).stem();
  if (!function.starts_with(std::string(compression) + "_")) return std::nullopt;
  const fs::path wanted = fs::path(compression) / function.substr(compression.size() + 1);
  for (fs::path above = file.parent_path(); above.has_relative_path();) {
    above = above.parent_path();
    std::error_code ignored;
    if (fs::is_directory(above / wanted, ignored)) return above / wanted;
  }
  throw InputError(fmt::format("the hash includes {}, so it needs SUPERCOP's {} beside crypto_hash",
                               header, wanted.string()));
}

std::optional<std::string> header(const std::string& name, const std::string& api_header) {
  const std::string stem = fs::path(name).stem();
  if (stem == hash_function) return filled("crypto_hash.h", {{"api", api_header}});
  if (stem.starts_with(compression)) return filled("crypto_hashblocks.h", {{"function", stem}});

  static const std::regex integer("crypto_(u?int(8|16|32|64))");
  std::smatch match;
  if (!std::regex_match(stem, match, integer)) return std::nullopt;
  const Json orders = {{{"suffix", ""}, {"index", "i"}},
                       {{"suffix", "_bigendian"}, {"index", "sizeof value - 1 - i"}}};
  return filled("crypto_int.h",
                {{"type", match.str(1)}, {"bits", match.str(2)}, {"orders", orders}});
}

std::string model_source(const std::string& algorithm) {
  return filled("model.c", {{"name", algorithm}});
}

}  // namespace roundfold::supercop
