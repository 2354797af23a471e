// Typed access to a table of a TOML file. Keys match in either letter case, one value counts as a
// list of one, and every error is an InputError that names the file and line.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace roundfold {

struct PlanValue {
  std::string place;  // "FILE:LINE: KEY"
  std::string text;   // a string, the digits of a number, or yes or no for a boolean
  bool is_integer;

  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
};

template <typename Parse>
auto parse_value(const PlanValue& value, Parse parse) {
  return at_place(value.place, [&] { return parse(value.text); });
}

class PlanTable {
 public:
  static PlanTable parse(std::string_view text, const std::string& file);

  // "FILE:LINE"
  [[nodiscard]] std::string place() const;

  void allow_only(const Strings& keys) const;

  // Empty only if the key is absent.
  [[nodiscard]] std::vector<PlanValue> values(const std::string& key) const;
  [[nodiscard]] std::vector<PlanValue> required_values(const std::string& key) const;
  [[nodiscard]] std::optional<PlanValue> single_value(const std::string& key) const;
  [[nodiscard]] std::vector<PlanTable> tables(const std::string& key) const;

  // Of an inline table, whose keys are the user's own and keep their letter case.
  [[nodiscard]] std::map<std::string, PlanValue> entries(const std::string& key) const;

 private:
  // Keeps the TOML library's heavy header out of this one.
  struct Source;
  explicit PlanTable(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  std::shared_ptr<const Source> source_;
};

}  // namespace roundfold
