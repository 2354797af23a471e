// Rows that have been through a data frame, such as pandas', and saved again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/json.hpp"

namespace roundfold {

// Takes Python's NaN as null, and a document on each line as a list. Throws InputError.
Json parse_saved_json(std::string_view text, const std::string& file);

// The list of records in any of pandas' orientations that names the columns.
std::optional<Json> records_of_frame(const Json& frame);

// Undoes what a frame does to a row: 256.0 for a count, empty text for null, a column for each
// member of an object, or an object as text.
Json restored_row(const Json& record);

}  // namespace roundfold
