#include "verif/record/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace roundfold {
namespace {

// Null unless the design's cores have one of their own.
template <typename Function>
Function override_of(const Design& design, Function Hardware::*function) {
  const Hardware* hardware = design.record->hardware;
  return hardware != nullptr ? hardware->*function : nullptr;
}

// The parameters of a core for a cipher that has none of ours.
const Hardware& any_cipher() {
  static const Hardware hardware = [] {
    Hardware parts{};
    parts.parameter_names = {"direction"};
    parts.parameter = [](const std::string& name, const Design& so_far) -> Parameter {
      if (so_far.record->decrypts) return {name, "", "encrypt", {"encrypt", "both"}};
      return {name, "", "encrypt", {"encrypt"}, "a model that has no roundfold_model_decrypt"};
    };
    return parts;
  }();
  return hardware;
}

Message any_message(const Design& design, Random& random) {
  if (const auto make = override_of(design, &Hardware::random_message)) return make(design, random);
  const Algorithm& record = *design.record;
  if (design.is_hash()) {
    return {.data = random_bytes(random_length(record.block_bytes, random), random),
            .digest_bits = design.traits().digest_bits};
  }
  return {.data = random_bytes(record.block_bytes, random),
          .tweak = random_bytes(record.tweak_bytes, random)};
}

}  // namespace

const std::string& Design::setting(std::string_view parameter) const {
  for (const auto& [key, value] : settings) {
    if (key == parameter) return value;
  }
  throw std::logic_error("a design has no parameter " + std::string(parameter));
}

CoreTraits Design::traits() const {
  if (own) return own->traits;
  if (record->hardware != nullptr) return record->hardware->traits(*this);
  return {.blocks_in_flight = 1,
          .decrypts = !settings.empty() && setting("direction") == "both",
          .keyed = record->keys.least_bytes > 0,
          .digest_bits = record->digest_bits};
}

std::string Design::revision() const {
  for (const auto& [key, value] : settings) {
    if (key == "revision") return value;
  }
  return record->current_revision();
}

std::size_t Design::block_bytes() const {
  return traits().block_bytes.value_or(record->block_bytes);
}

std::size_t Design::key_bytes() const {
  return traits().key_bytes.value_or(record->keys.usual_bytes);
}

HdlDesign Design::rtl(const fs::path& rtl_folder) const {
  return own ? own->hdl : record->required_hardware().rtl(*this, rtl_folder);
}

std::unique_ptr<Core> Design::cycle_model() const {
  return record->required_hardware().cycle_model(*this);
}

Bytes Design::random_key(Random& random) const {
  if (own) {
    const std::vector<std::size_t>& lengths = own->traits.key_lengths;
    return random_bytes(lengths[random() % lengths.size()], random);
  }
  if (const auto make = override_of(*this, &Hardware::random_key)) return make(*this, random);
  const KeyRule& rule = record->keys;
  if (rule.is_fixed()) return random_bytes(rule.most_bytes, random);
  if (!rule.only.empty()) return random_bytes(rule.only[random() % rule.only.size()], random);
  if (!rule.has_limit()) return random_bytes(random_length(record->block_bytes, random), random);
  const std::size_t lengths = rule.most_bytes - rule.least_bytes + 1;
  return random_bytes(rule.least_bytes + random() % lengths, random);
}

Message Design::random_message(Random& random) const {
  for (;;) {
    Message message = any_message(*this, random);
    if (!own) return message;
    // Only ours have promised to refuse a block that is too large.
    const bool is_too_short = message.data.empty() && !own->traits.takes_empty_message;
    if (!is_too_short && !refusal({}, message, revision())) return message;
  }
}

std::optional<Bytes> Design::result(const KeyMaterial& key, const Message& message) const {
  if (const auto find = override_of(*this, &Hardware::result)) return find(*this, key, message);
  return record->reference(key, message, revision());
}

std::optional<std::string> Design::refusal(const KeyMaterial& key, const Message& message,
                                           const std::string& wanted_revision) const {
  const auto find = override_of(*this, &Hardware::refusal);
  return find != nullptr ? find(*this, key, message, wanted_revision) : std::nullopt;
}

KeyMaterial Design::key_to_send(const KeyMaterial& key, const std::string& wanted_revision) const {
  const auto find = override_of(*this, &Hardware::key_to_send);
  return find != nullptr ? find(*this, key, wanted_revision) : key;
}

Strings multiples(std::size_t step, std::size_t most) {
  Strings values;
  for (std::size_t n = step; n <= most; n += step) values.push_back(std::to_string(n));
  return values;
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

Design make_design(const Algorithm& algorithm, const Settings& given) {
  Design design{
      .record = &algorithm, .algorithm = algorithm.name, .name = algorithm.name, .settings = {}};
  if (algorithm.hardware == nullptr && given.empty()) return design;

  const bool has_only_direction = algorithm.hardware == nullptr && !algorithm.is_hash();
  const Hardware& hardware = has_only_direction ? any_cipher() : algorithm.required_hardware();
  const Strings& names = hardware.parameter_names;
  for (const auto& [name, value] : given) require_known("parameter", name, names);

  char separator = ':';
  for (const auto& name : names) {
    const Parameter parameter = hardware.parameter(name, design);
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

}  // namespace roundfold
