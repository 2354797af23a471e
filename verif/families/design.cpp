#include "verif/families/design.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {

CoreTraits Design::traits() const { return own ? own->traits : family->traits(*this); }

HdlDesign Design::rtl(const fs::path& rtl_folder) const {
  return own ? own->hdl : family->rtl(*this, rtl_folder);
}

Bytes Design::random_key(Random& random) const {
  if (!own) return family->random_key(*this, random);
  const std::vector<std::size_t>& lengths = own->traits.key_lengths;
  return random_bytes(lengths[random() % lengths.size()], random);
}

Message Design::random_message(Random& random) const {
  for (;;) {
    Message message = family->random_message(*this, random);
    // Only ours have promised to refuse a block that is too large.
    if (!own || !message.bits || *message.bits <= std::stoul(setting("buffer"))) return message;
  }
}

Settings parse_settings(std::string_view text) {
  Settings settings;
  if (trim(text).empty()) return settings;
  for (const auto item : split(text, ',')) {
    const auto sides = split(item, '=');
    if (sides.size() != 2) {
      throw InputError("expected PARAMETER=VALUE, as in unroll=4, but found " + excerpt(item));
    }
    if (!settings.emplace(lower(trim(sides[0])), lower(trim(sides[1]))).second) {
      throw InputError(fmt::format("parameter {} is given twice", excerpt(trim(sides[0]))));
    }
  }
  return settings;
}

std::string describe_values(const Strings& values) {
  if (values.size() > 2 && values == multiples(1, values.size())) return "1 to " + values.back();
  if (values.size() > 8 && values == multiples(8, 8 * values.size())) {
    return "a multiple of 8 from 8 to " + values.back();
  }
  return one_of(values);
}

Design make_design(const std::string& algorithm, const Settings& given) {
  const Family& family = family_of(algorithm);
  const Strings names = family.parameter_names();
  for (const auto& [name, value] : given) require_known("parameter", name, names);

  Design design{.family = &family, .algorithm = algorithm, .name = algorithm, .settings = {}};
  char separator = ':';
  for (const auto& name : names) {
    const Parameter parameter = family.parameter(name, design);
    const std::string& value = given.contains(name) ? given.at(name) : parameter.default_value;
    if (!contains(parameter.legal, value)) {
      const auto condition = parameter.condition.empty() ? "" : " with " + parameter.condition;
      throw InputError(fmt::format("{} must be {}{}, not {}", name,
                                   describe_values(parameter.legal), condition, excerpt(value)));
    }
    const bool is_default = parameter.is_moot || value == parameter.default_value;
    design.settings.emplace_back(name, is_default ? parameter.default_value : value);
    if (!is_default) {
      design.name += fmt::format("{}{}={}", std::exchange(separator, ','), name, value);
    }
  }
  return design;
}

Design parse_design(std::string_view name) {
  const auto colon = name.find(':');
  const std::string algorithm = lower(trim(name.substr(0, colon)));
  if (colon == std::string_view::npos) return make_design(algorithm, {});
  return at_place("design " + excerpt(name),
                  [&] { return make_design(algorithm, parse_settings(name.substr(colon + 1))); });
}

}  // namespace roundfold
