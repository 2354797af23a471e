#include "verif/own/port_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "verif/own/port_rules.hpp"

namespace roundfold {
namespace {

constexpr std::size_t usual_reset_cycles = 4;
constexpr std::size_t most_beat_bytes = sizeof(Beat);

// A narrower port is taken to get its key in several beats.
constexpr std::size_t least_whole_key_bytes = 10;

std::size_t role_bits(const PortMap& map, PortRole role, const RtlPorts& ports) {
  return map.has(role) ? bits_of(ports, map.find(role)->port) : 0;
}

// The standard fixes the ends of a stream's names, so its tdata leads to the rest.
void add_stream(PortMap& map, const RtlPorts& ports, PortRole data,
                const std::vector<std::pair<std::string, PortRole>>& companions) {
  constexpr std::string_view suffix = "tdata";
  Strings unused;
  for (const auto& [name, port] : ports) {
    const bool suits = lower(name).ends_with(suffix) && port.is_input == drives_core(data);
    if (suits && !map.uses(name)) unused.push_back(name);
  }
  if (!map.has(data) && data != PortRole::key && unused.size() == 1) {
    map.wires.push_back({data, unused.front()});
  }
  std::string stem = map.has(data) ? lower(map.find(data)->port) : "";
  if (!stem.ends_with(suffix)) return;
  stem.resize(stem.size() - suffix.size());
  for (const auto& [ending, role] : companions) {
    if (map.has(role) && role != PortRole::keep) continue;
    for (const auto& [name, port] : ports) {
      if (lower(name) == stem + ending && !map.uses(name)) map.wires.push_back({role, name});
    }
  }
}

std::size_t longest_key_for(const Design& kind, std::size_t port_bytes) {
  if (kind.traits().key_is_table) return kind.key_bytes();
  for (std::size_t bytes = port_bytes; bytes >= least_whole_key_bytes; --bytes) {
    if (kind.record->keys.allows(bytes)) return bytes;
  }
  return kind.key_bytes();
}

class MapChecker {
 public:
  MapChecker(const PortMap& map, const Design& kind, const RtlPorts& ports)
      : map_(map), kind_(kind), ports_(ports) {}

  Strings problems() {
    for (const PortWire& wire : map_.wires) check_wire(wire);
    for (const auto& [port, value] : map_.ties) check_tie(port, value);
    // The rest would only repeat these.
    if (!problems_.empty()) return problems_;
    check_roles();
    if (problems_.empty()) check_widths();
    for (const auto& [name, port] : ports_) {
      if (!port.is_input || map_.uses(name)) continue;
      add("nothing drives the input {0}; give it a role, or add tie = {{ {0} = 0 }}", name);
    }
    return problems_;
  }

 private:
  using enum PortRole;

  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    problems_.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  bool check_port(const std::string& role, const std::string& name, bool is_input) {
    const char* direction = is_input ? "input" : "output";
    if (!ports_.contains(name)) {
      Strings names;
      for (const auto& [other, port] : ports_) {
        if (port.is_input == is_input) names.push_back(other);
      }
      add("{}: the core has no port {}; its {}s are {}", role, excerpt(name), direction,
          join(names, ", "));
      return false;
    }
    if (ports_.at(name).is_input == is_input) return true;
    add("{}: {} is an {} of the core, and this must be an {}", role, name,
        is_input ? "output" : "input", direction);
    return false;
  }

  void check_wire(const PortWire& wire) {
    if (!check_port(map_.key_of(wire.role), wire.port, drives_core(wire.role))) return;
    if (is_one_bit(wire.role) && bits_of(ports_, wire.port) != 1) refuse_width(wire, "1 bit");
    for (const PortWire* other = map_.wires.data(); other != &wire; ++other) {
      if (other->port != wire.port || !drives_core(wire.role)) continue;
      // One port may be pulsed for several reasons.
      const auto is_pulse = [](PortRole role) { return role > clock && role <= start_first; };
      if (is_pulse(wire.role) && is_pulse(other->role) && wire.inverted == other->inverted)
        continue;
      add("{} cannot be both {} and {}", wire.port, map_.key_of(other->role),
          map_.key_of(wire.role));
    }
  }

  void check_tie(const std::string& port, std::uint64_t value) {
    if (!check_port("tie", port, true)) return;
    const auto wire = std::ranges::find(map_.wires, port, &PortWire::port);
    if (wire != map_.wires.end())
      add("{} cannot be both tied and {}", port, map_.key_of(wire->role));
    check_fits("tie", port, value);
  }

  void check_fits(const std::string& role, const std::string& port, std::uint64_t value) {
    const std::size_t bits = bits_of(ports_, port);
    if (bits >= 64 || value >> bits == 0) return;
    add("{}: {} has {}, which cannot hold {}", role, port, counted(bits, "bit"), value);
  }

  void need(PortRole role, bool is_needed, const std::string& reason) {
    if (is_needed && !map_.has(role)) add("{} is missing; {}", map_.key_of(role), reason);
  }

  void forbid(std::initializer_list<PortRole> roles, bool is_wrong, const std::string& reason) {
    for (const PortRole role : roles) {
      if (is_wrong && map_.has(role)) add("{} is given, but {}", map_.key_of(role), reason);
    }
  }

  void check_roles() {
    const CoreTraits traits = kind_.traits();
    const bool has_tweak = kind_.record->tweak_bytes > 0;
    const bool is_hash = kind_.is_hash();
    need(clock, map_.latency != 0 || map_.has(done), "only a core with latency = 0 needs none");
    need(input, true, "it names the port that takes the data");
    need(output, true, "it names the port that gives the result");
    need(done, !map_.latency, "a core with no such port needs latency = CLOCKS");
    need(done, map_.latency && map_.has(out_ready), "out_ready goes with it");
    need(start, map_.streams() || map_.hold_start, "it tells the core of its input");
    need(key, traits.keyed, kind_.name + " takes a key");
    need(key_start, map_.has(key_done) || map_.has(key_ready), "its answer is given");
    need(key_select, !map_.key_codes.empty(), "key_codes are its values");
    need(tweak, has_tweak, kind_.name + " takes a tweak");
    need(last, is_hash && map_.padding == nullptr, "a core that pads must be told of the end");
    forbid({key, key_start, key_last, key_select}, !traits.keyed, kind_.name + " takes no key");
    forbid({tweak}, !has_tweak, kind_.name + " takes no tweak");
    forbid({decrypt}, is_hash, kind_.name + " is a hash");
    forbid({start_first, last_bytes, last_bits}, !is_hash, kind_.name + " is a cipher");
    forbid({last_bytes, last_bits}, map_.padding != nullptr, "padding makes every beat full");
    forbid({out_ready}, map_.has(done) && map_.latency > 0, "a delayed result cannot be stalled");
    if (map_.padding != nullptr && !is_hash) add("padding is for a hash");
    const std::size_t block = kind_.block_bytes();
    if (map_.padding != nullptr && map_.padding->length_bytes(block) >= block) {
      add("padding: a block of {} has no room for a length", counted(block, "byte"));
    }
    if (map_.hold_start && (map_.streams() || map_.pacing.interval)) {
      add("hold_start is for a start-done core that takes one block at a time");
    }
    if (map_.pacing.interval && map_.pacing.rest && !is_hash)
      add("give interval or rest, not both");
    if (!is_hash && kind_.record->takes_any_block_size && !traits.block_bytes) {
      add("an adapter needs blocks of one size, and {} has any", kind_.name);
    }
  }

  void refuse_width(const PortWire& wire, const std::string& needed) {
    add("{}: {} has {}; it needs {}", map_.key_of(wire.role), wire.port,
        counted(bits_of(ports_, wire.port), "bit"), needed);
  }

  // Returns the bytes of a beat, or 0 if the port is of no use.
  std::size_t check_data(PortRole role, std::size_t bytes, bool may_be_beats, bool may_be_wider) {
    const std::size_t bits = role_bits(map_, role, ports_);
    const bool divides = 8 * bytes % bits == 0 || (role == output && kind_.is_hash());
    const bool is_beat = may_be_beats && bits < 8 * bytes && std::has_single_bit(bits) && divides;
    const bool fits = is_beat || bits == 8 * bytes || (may_be_wider && bits > 8 * bytes);
    if (bits % 8 != 0 || !fits) {
      refuse_width(*map_.find(role),
                   fmt::format("{} bits{}", 8 * bytes,
                               may_be_beats ? ", or a power of two bytes that divides them" : ""));
      return 0;
    }
    const std::size_t beat = std::min(bytes, bits / 8);
    if (beat > most_beat_bytes) {
      add("{}: the bench moves at most {} bits at once", map_.key_of(role), 8 * most_beat_bytes);
    } else if (!map_.layout(role).suits(beat)) {
      add("{}: {} cannot be in the order {}", map_.key_of(role), counted(beat, "byte"),
          map_.layout(role).order);
    }
    return beat;
  }

  void check_key() {
    const auto& lengths = map_.key_bytes;
    for (const std::size_t bytes : lengths) {
      if (kind_.traits().key_is_table ? bytes == kind_.key_bytes()
                                      : kind_.record->keys.allows(bytes)) {
        check_data(key, bytes, map_.has(key_start), true);
      } else {
        add("{} has no key of {}", kind_.name, counted(bytes, "byte"));
      }
    }
    if (!map_.has(key_select)) return;
    if (map_.key_codes.size() != lengths.size()) {
      add("key_codes needs a value of key_select for each of key_bytes");
    }
    if (8 * std::ranges::max(lengths) > role_bits(map_, key, ports_)) {
      add("key_select needs a key that comes in one beat");
    }
    for (const std::size_t code : map_.key_codes) {
      check_fits("key_codes", map_.find(key_select)->port, code);
    }
  }

  void check_widths() {
    if (map_.has(key)) check_key();
    if (map_.has(tweak)) check_data(tweak, kind_.record->tweak_bytes, false, false);
    check_data(output, result_bytes_of(kind_), map_.has(done), true);
    const std::size_t beat = check_data(input, kind_.block_bytes(), map_.has(start), false);
    if (beat == 0) return;
    for (const PortWire& wire : map_.wires) {
      const std::size_t bits = bits_of(ports_, wire.port);
      if (wire.role == keep && bits != beat) refuse_width(wire, "a bit for each byte of the input");
      if (wire.role == last_bytes) check_fits("last_bytes", wire.port, beat - 1);
      if (wire.role == last_bits) check_fits("last_bits", wire.port, 8 * (beat - 1));
    }
  }

  const PortMap& map_;
  const Design& kind_;
  const RtlPorts& ports_;
  Strings problems_;
};

}  // namespace

PortMap with_defaults(PortMap map, const Design& kind, const RtlPorts& ports) {
  using enum PortRole;
  if (map.protocol == Protocol::axi4_stream) {
    add_stream(map, ports, key,
               {{"tvalid", key_start}, {"tready", key_ready}, {"tlast", key_last}});
    add_stream(
        map, ports, input,
        {{"tvalid", start}, {"tready", ready}, {"tlast", last}, {"tkeep", keep}, {"tstrb", keep}});
    add_stream(map, ports, output, {{"tvalid", done}, {"tready", out_ready}});
  }
  if (map.streams() && map.has(done) && !map.has(out_ready)) {
    const std::string partner = replace_all(map.find(done)->port, "valid", "ready");
    const bool is_spare =
        ports.contains(partner) && ports.at(partner).is_input && !map.uses(partner);
    if (is_spare) map.wires.push_back({out_ready, partner});
  }
  if (map.has(key) && map.key_bytes.empty()) {
    map.key_bytes = {longest_key_for(kind, role_bits(map, key, ports) / 8)};
  }
  const bool can_pad =
      map.counts_last_beat() || (map.has(last) && role_bits(map, input, ports) == 8);
  if (kind.is_hash() && map.padding == nullptr && !can_pad) map.padding = &paddings.front();
  return map;
}

Strings misfits(const PortMap& map, const Design& kind, const RtlPorts& ports) {
  return MapChecker(map, kind, ports).problems();
}

std::size_t result_bytes_of(const Design& kind) {
  return kind.is_hash() ? kind.traits().digest_bits / 8 : kind.block_bytes();
}

AdapterShape::AdapterShape(const PortMap& map, const Design& kind, const RtlPorts& ports) {
  using enum PortRole;
  const Pacing& pacing = map.pacing;
  is_hash = kind.is_hash();
  block_bytes = kind.block_bytes();
  beat_bytes = role_bits(map, input, ports) / 8;
  key_port_bytes = role_bits(map, key, ports) / 8;
  key_beat_bytes = map.has(key) ? std::min(key_port_bytes, std::ranges::max(map.key_bytes)) : 0;
  output_port_bytes = role_bits(map, output, ports) / 8;
  result_beat_bytes = std::min(output_port_bytes, result_bytes_of(kind));
  result_beats = (result_bytes_of(kind) + result_beat_bytes - 1) / result_beat_bytes;

  const auto is_too_narrow = [&](PortRole role, std::size_t full) {
    const std::size_t bits = role_bits(map, role, ports);
    return bits > 0 && bits < 64 && full >> bits != 0;
  };
  adds_empty_beat =
      is_too_narrow(last_bytes, beat_bytes) || is_too_narrow(last_bits, 8 * beat_bytes);
  each_block = !is_hash || (map.padding != nullptr && pacing.done_each_block.value_or(true));
  const bool is_combinational = !map.has(done) && map.latency == 0;
  overlaps = pacing.interval || (map.streams() && map.has(ready)) || is_combinational;
  by_edge = result_beats == 1 && !map.has(out_ready) && (is_hash || !overlaps);

  reset_cycles = pacing.reset_cycles.value_or(usual_reset_cycles);
  key_cycles = pacing.key_cycles.value_or(1);
  init_cycles = pacing.init_cycles.value_or(1);
  rest = pacing.rest.value_or(1);
  interval = pacing.interval.value_or(1);
}

}  // namespace roundfold
