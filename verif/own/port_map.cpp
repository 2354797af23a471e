#include "verif/own/port_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/json.hpp"
#include "support/plan_table.hpp"

namespace roundfold {
namespace {

constexpr std::int64_t most_clocks = 60'000;

const Strings protocol_names{"start-done", "valid-ready", "axi4-stream"};
const Strings alignment_names{"natural", "low", "high"};

// A file of any protocol may use either key.
struct RoleKeys {
  PortRole role;
  const char* key;
  const char* stream_key = key;
};

constexpr std::array<RoleKeys, port_role_count> role_keys{
    {{PortRole::clock, "clock"},
     {PortRole::reset, "reset"},
     {PortRole::key_start, "key_start", "key_valid"},
     {PortRole::key_ready, "key_ready"},
     {PortRole::key_last, "key_last"},
     {PortRole::key_done, "key_done"},
     {PortRole::init, "init"},
     {PortRole::start_first, "start_first"},
     {PortRole::start, "start", "in_valid"},
     {PortRole::ready, "ready", "in_ready"},
     {PortRole::first, "first"},
     {PortRole::last, "last"},
     {PortRole::keep, "keep"},
     {PortRole::last_bytes, "last_bytes"},
     {PortRole::last_bits, "last_bits"},
     {PortRole::done, "done", "out_valid"},
     {PortRole::out_ready, "out_ready"},
     {PortRole::decrypt, "decrypt"},
     {PortRole::key_select, "key_select"},
     {PortRole::key, "key"},
     {PortRole::tweak, "tweak"},
     {PortRole::input, "input"},
     {PortRole::output, "output"}}};

struct CountKey {
  const char* key;
  Pacing::Count Pacing::*count;
  std::int64_t least;
};

constexpr auto count_keys = std::to_array<CountKey>({{"reset_cycles", &Pacing::reset_cycles, 1},
                                                     {"key_cycles", &Pacing::key_cycles, 0},
                                                     {"init_cycles", &Pacing::init_cycles, 1},
                                                     {"rest", &Pacing::rest, 0},
                                                     {"interval", &Pacing::interval, 1}});

constexpr std::array choice_keys{std::pair{"done_each_block", &Pacing::done_each_block},
                                 std::pair{"empty_message", &Pacing::empty_message}};

Strings port_file_keys() {
  Strings keys{"protocol"};
  for (const RoleKeys& role : role_keys) {
    keys.emplace_back(role.key);
    if (!contains(keys, role.stream_key)) keys.emplace_back(role.stream_key);
  }
  append(keys, {"byte_order", "key_order", "tweak_order", "input_order", "output_order"});
  append(keys, {"key_align", "output_align", "key_bytes", "key_codes", "tie", "padding"});
  append(keys, {"hold_start", "latency"});
  for (const CountKey& count : count_keys) keys.emplace_back(count.key);
  for (const auto& choice : choice_keys) keys.emplace_back(choice.first);
  return keys;
}

class PortFileReader {
 public:
  PortFileReader(std::string_view text, const std::string& file)
      : table_(PlanTable::parse(text, file)) {}

  PortMap read() {
    table_.allow_only(port_file_keys());
    map_.protocol = static_cast<Protocol>(index_in("protocol", protocol_names).value_or(0));
    for (const RoleKeys& keys : role_keys) read_wires(keys);
    for (const auto& [port, value] : table_.entries("tie")) {
      map_.ties[port] = value.integer(0, std::numeric_limits<std::int64_t>::max());
    }
    read_layouts();
    for (const PlanValue& bytes : table_.values("key_bytes")) {
      map_.key_bytes.push_back(bytes.integer(1, 4096));
    }
    for (const PlanValue& code : table_.values("key_codes")) {
      map_.key_codes.push_back(code.integer(0, 0xFFFF));
    }
    Strings padding_names;
    for (const Padding& padding : paddings) padding_names.emplace_back(padding.name);
    if (const auto index = index_in("padding", padding_names)) map_.padding = &paddings.at(*index);
    map_.hold_start = choice("hold_start").value_or(false);
    map_.latency = count("latency", 0);
    for (const CountKey& key : count_keys) map_.pacing.*key.count = count(key.key, key.least);
    for (const auto& [key, member] : choice_keys) map_.pacing.*member = choice(key);
    return map_;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> index_in(const std::string& key,
                                                    const Strings& names) const {
    const auto value = table_.single_value(key);
    if (!value) return std::nullopt;
    at_place(value->place, [&] { require_known("value", lower(value->text), names); });
    return std::ranges::find(names, lower(value->text)) - names.begin();
  }

  [[nodiscard]] std::optional<bool> choice(const std::string& key) const {
    const auto index = index_in(key, {"no", "yes", "false", "true"});
    return index ? std::optional(*index % 2 == 1) : std::nullopt;
  }

  [[nodiscard]] Pacing::Count count(const std::string& key, std::int64_t least) const {
    const auto value = table_.single_value(key);
    return value ? Pacing::Count(value->integer(least, most_clocks)) : std::nullopt;
  }

  void read_wires(const RoleKeys& keys) {
    auto values = table_.values(keys.key);
    if (std::string_view(keys.key) != keys.stream_key) {
      const auto others = table_.values(keys.stream_key);
      if (!values.empty() && !others.empty()) {
        throw InputError(fmt::format("{} means the same as {}; give one of them",
                                     others.front().place, keys.key));
      }
      append(values, others);
    }
    if (values.size() > 1 && !takes_several_ports(keys.role)) {
      throw InputError(values.front().place + ": expected one port, not a list");
    }
    for (const PlanValue& value : values) {
      const bool inverted = value.text.starts_with('!') || value.text.starts_with('~');
      if (inverted && (!is_one_bit(keys.role) || keys.role == PortRole::clock)) {
        throw InputError(value.place + ": only a control of one bit can be active low");
      }
      const std::string port(trim(std::string_view(value.text).substr(inverted ? 1 : 0)));
      map_.wires.push_back({keys.role, port, inverted});
    }
  }

  void read_layouts() {
    const std::size_t usual = index_in("byte_order", byte_orders()).value_or(0);
    for (const PortRole role : data_roles) {
      const std::string key = map_.key_of(role);
      const std::size_t order = index_in(key + "_order", byte_orders()).value_or(usual);
      const std::size_t alignment = index_in(key + "_align", alignment_names).value_or(0);
      map_.layouts[role] = {byte_orders().at(order), static_cast<Alignment>(alignment)};
    }
  }

  PlanTable table_;
  PortMap map_;
};

std::string toml_string(const std::string& text) { return Json(text).dump(); }

std::string toml_line(std::string_view key, const Strings& values) {
  if (values.empty()) return "";
  if (values.size() == 1) return fmt::format("{} = {}\n", key, values.front());
  return fmt::format("{} = [{}]\n", key, join(values, ", "));
}

std::string word_line(std::string_view key, std::string_view word) {
  return toml_line(key, {toml_string(std::string(word))});
}

std::string numbers_line(std::string_view key, const std::vector<std::size_t>& numbers) {
  Strings values;
  for (const std::size_t number : numbers) values.push_back(std::to_string(number));
  return toml_line(key, values);
}

std::string layout_lines(const PortMap& map) {
  const std::string usual = map.layout(PortRole::input).order;
  std::string text = word_line("byte_order", usual);
  for (const PortRole role : data_roles) {
    if (!map.has(role)) continue;
    const auto [order, alignment] = map.layout(role);
    if (order != usual) text += word_line(map.key_of(role) + "_order", order);
    if (alignment == Alignment::natural) continue;
    text += word_line(map.key_of(role) + "_align",
                      alignment_names.at(static_cast<std::size_t>(alignment)));
  }
  return text;
}

std::string tie_line(const PortMap& map) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  Strings ties;
  for (const auto& [port, value] : map.ties) {
    const std::string key = std::ranges::all_of(port, is_plain) ? port : toml_string(port);
    ties.push_back(fmt::format("{} = {}", key, value));
  }
  return ties.empty() ? "" : fmt::format("tie = {{ {} }}\n", join(ties, ", "));
}

}  // namespace

const PortWire* PortMap::find(PortRole role) const {
  for (const PortWire& wire : wires) {
    if (wire.role == role) return &wire;
  }
  return nullptr;
}

bool PortMap::uses(const std::string& port) const {
  return ties.contains(port) || std::ranges::count(wires, port, &PortWire::port) > 0;
}

ByteLayout PortMap::layout(PortRole role) const {
  return layouts.contains(role) ? layouts.at(role) : ByteLayout{};
}

void PortMap::remove(PortRole role) {
  std::erase_if(wires, [&](const PortWire& wire) { return wire.role == role; });
}

std::string PortMap::key_of(PortRole role) const {
  const RoleKeys& keys = *std::ranges::find(role_keys, role, &RoleKeys::role);
  return streams() ? keys.stream_key : keys.key;
}

PortMap parse_port_map(std::string_view text, const std::string& file) {
  return PortFileReader(text, file).read();
}

std::string port_map_text(const PortMap& map) {
  std::string text =
      word_line("protocol", protocol_names.at(static_cast<std::size_t>(map.protocol)));
  for (const RoleKeys& keys : role_keys) {
    Strings ports;
    for (const PortWire& wire : map.wires) {
      if (wire.role == keys.role) ports.push_back(toml_string(wire.text()));
    }
    text += toml_line(map.key_of(keys.role), ports);
  }
  text += layout_lines(map) + tie_line(map);
  text += numbers_line("key_bytes", map.key_bytes) + numbers_line("key_codes", map.key_codes);
  if (map.padding != nullptr) text += word_line("padding", map.padding->name);
  if (map.hold_start) text += word_line("hold_start", "yes");
  if (map.latency) text += numbers_line("latency", {*map.latency});
  for (const CountKey& key : count_keys) {
    if (const auto& count = map.pacing.*key.count) text += numbers_line(key.key, {*count});
  }
  for (const auto& [key, member] : choice_keys) {
    if (const auto& choice = map.pacing.*member) text += word_line(key, *choice ? "yes" : "no");
  }
  return text;
}

}  // namespace roundfold
