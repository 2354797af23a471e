#include "support/user_json.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace roundfold {

Json parse_user_json(std::string_view text, const std::string& file) {
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth <= most_json_depth) return true;
    throw InputError(fmt::format("{}: nested more than {} deep", file, most_json_depth));
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(
        fmt::format("{}: not valid JSON: {}", file, message.substr(message.find(' ') + 1, 200)));
  }
}

}  // namespace roundfold
