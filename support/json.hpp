// The JSON type of the project. Fields keep the order in which they were added.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace roundfold {

using Json = nlohmann::ordered_json;

inline constexpr int json_format = 1;

// File names and tools' messages need not be valid UTF-8, so bad bytes are replaced.
inline std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

// `fields` as a document: an object that starts with the format version.
inline Json document(const Json& fields) {
  Json result = {{"format", json_format}};
  result.update(fields);
  return result;
}

}  // namespace roundfold
