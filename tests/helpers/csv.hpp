// Tables of expected results, whose cells have no quotes.
#pragma once

#include "tests/helpers/helpers.hpp"

namespace roundfold {

using CsvRow = std::map<std::string, std::string>;  // by heading
using CsvRows = std::vector<CsvRow>;

inline CsvRows read_csv(const fs::path& file) {
  const std::string content = read_file(file);
  std::string_view rest = content;
  const auto headings = split(trim(take_line(rest)), ',');
  CsvRows rows;
  while (!rest.empty()) {
    const auto cells = split(trim(take_line(rest)), ',');
    CsvRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < headings.size(); ++i) row.emplace(headings[i], cells.at(i));
  }
  return rows;
}

// A result of SP 800-22, against what NIST's program printed.
inline void expect_result(const Json& result, const CsvRow& row) {
  SCOPED_TRACE(row.at("sequence") + " " + row.at("test") + " " + row.at("index"));
  EXPECT_EQ(result["test"], row.at("test"));
  EXPECT_EQ(result["index"].dump(), row.at("index"));
  EXPECT_EQ(result["label"], row.at("label").empty() ? Json() : Json(row.at("label")));
  ASSERT_EQ(result["status"], row.at("status"));
  if (row.at("status") == "ok") {
    EXPECT_NEAR(result["p_value"].get<double>(), std::stod(row.at("p_value")), 0.501e-6);
  } else {
    EXPECT_TRUE(result["p_value"].is_null());
  }
}

}  // namespace roundfold
