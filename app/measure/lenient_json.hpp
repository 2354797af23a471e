// Reading the parts of a row that have no fixed shape, where a user's file may hold anything.
#pragma once

#include "app/measure/row.hpp"

namespace roundfold {

// Null if there is none.
inline const Json& member(const Json& json, const char* name) {
  static const Json null;
  return json.contains(name) ? json.at(name) : null;
}

inline Row::Text text_in(const Json& json, const char* name) {
  const Json& value = member(json, name);
  return value.is_string() ? Row::Text(value.get<std::string>()) : std::nullopt;
}

inline Row::Real number_in(const Json& json, const char* name) {
  const Json& value = member(json, name);
  return value.is_number() ? Row::Real(value.get<double>()) : std::nullopt;
}

// Empty if it is no list.
inline const Json& list_in(const Json& json, const char* name) {
  static const Json empty = Json::array();
  return member(json, name).is_array() ? json.at(name) : empty;
}

}  // namespace roundfold
