// JSON values that are null where there is nothing to say.
#pragma once

#include <optional>

#include "support/json.hpp"

namespace roundfold {

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace roundfold
