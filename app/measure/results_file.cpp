#include "app/measure/results_file.hpp"

#include <fmt/format.h>

#include <map>

#include "app/measure/frontier.hpp"
#include "app/measure/migration.hpp"
#include "support/error.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_number() || value.is_boolean()) return value.dump();
  std::string text = value.is_string() ? value.get<std::string>()
                                       : value.dump(-1, ' ', false, Json::error_handler_t::replace);
  // A spreadsheet would run such text as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",\"\n\r") == std::string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

Json parse_results(const fs::path& file) {
  // Copying and printing JSON recurse, so depth without a limit would overflow the stack.
  constexpr int most_depth = 32;
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth <= most_depth) return true;
    throw InputError(fmt::format("{}: nested more than {} deep", file.string(), most_depth));
  };
  try {
    return Json::parse(read_text(file, results_limits), limit_depth);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}: not valid JSON: {}", file.string(),
                                 message.substr(message.find(' ') + 1, 200)));
  }
}

}  // namespace

Json results_document(const Rows& rows) {
  const std::vector<bool> frontier = find_frontier(rows);
  Json list = Json::array();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    list.push_back(row_to_json(rows[i]));
    list.back()["frontier"] = is_plotted(rows[i]) ? Json(frontier[i]) : Json();
  }
  return {{"format", results_format}, {"rows", list}};
}

std::string results_csv(const Rows& rows) {
  const Json sample = results_document({Row{}}).at("rows").front();
  Strings header;
  for (const auto& field : sample.items()) header.push_back(field.key());
  std::string csv = join(header, ",") + "\n";

  const Json stored = results_document(rows);
  for (const Json& row : stored.at("rows")) {
    Strings cells;
    for (const Json& value : row) cells.push_back(csv_cell(value));
    csv += join(cells, ",") + "\n";
  }
  return csv;
}

fs::path results_file_at(const fs::path& path) {
  if (path == shipped_results) return data_folder() / "fpga/results/results.json";
  std::error_code ignored;
  return fs::is_directory(path, ignored) ? path / "results.json" : path;
}

Rows read_results(const fs::path& path) {
  const fs::path file = results_file_at(path);
  const Json json = parse_results(file);
  if (!json.contains("format") || !json.contains("rows") || !json.at("rows").is_array()) {
    throw InputError(file.string() +
                     R"(: not a results file; expected "format" and a list of "rows")");
  }
  const Json& format = json.at("format");
  if (format != 1 && format != results_format) {
    throw InputError(fmt::format("{}: the format is {}, and this version reads formats 1 to {}",
                                 file.string(), excerpt(format.dump()), results_format));
  }
  Rows rows;
  for (const Json& row : json.at("rows")) {
    const std::string place = fmt::format("{}: row {}", file.string(), rows.size() + 1);
    rows.push_back(at_place(place, [&] { return row_from_json(row); }));
    if (format == 1) rows.back() = from_format_1(std::move(rows.back()));
  }
  return rows;
}

Rows merge_results(const std::vector<Rows>& runs) {
  Rows merged;
  std::map<Strings, std::size_t> index;
  for (const Rows& rows : runs) {
    for (const Row& row : rows) {
      const auto [known, is_new] = index.try_emplace(row.identity(), merged.size());
      if (is_new) merged.emplace_back();
      merged[known->second] = row;
    }
  }
  return merged;
}

}  // namespace roundfold
