// results.json and results.csv.
#pragma once

#include <string>

#include "app/measure/row.hpp"
#include "support/files.hpp"

namespace roundfold {

inline constexpr TextLimits results_limits{.file_bytes = 512 * mebibyte,
                                           .line_bytes = 512 * mebibyte};

// Of every document whose rows can be read back. Other documents have `json_format`.
inline constexpr int results_format = 2;

// In place of a path, this names the rows that come with roundfold.
inline constexpr const char* shipped_results = "shipped";

// The rows as they are stored, each with `frontier` added.
Json results_document(const Rows& rows);

std::string results_csv(const Rows& rows);

// For both, `path` is a results.json or its folder. The second migrates the rows of an
// earlier format, and throws InputError.
fs::path results_file_at(const fs::path& path);
Rows read_results(const fs::path& path);

// A later row replaces an earlier one that measures the same thing.
Rows merge_results(const std::vector<Rows>& runs);

}  // namespace roundfold
