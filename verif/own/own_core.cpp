#include "verif/own/own_core.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/locations.hpp"
#include "verif/own/adapter.hpp"
#include "verif/own/port_rules.hpp"

namespace roundfold {
namespace {

// Timing counts over four times this many blocks, which any usual size of batch divides.
constexpr std::size_t assumed_blocks_in_flight = 60;
constexpr std::size_t most_key_bytes = 4096;
constexpr TextLimits ports_file_limits{mebibyte, mebibyte};

// A core is tried on only those lengths that its ports can tell apart.
std::vector<std::size_t> usual_key_lengths(const Design& kind, const RtlPorts& ports) {
  const KeyRule& rule = kind.record->keys;
  const std::size_t usual = kind.key_bytes();
  const std::size_t beat = bits_of(ports, "key_data_i") / 8;
  const bool has_last = ports.contains("key_last_i");
  if (rule.is_fixed() || kind.traits().key_is_table) return {usual};
  if (!ports.contains("key_bits_i")) {
    const bool may_be_key = rule.only.empty() ? beat >= 16 : rule.allows(beat);
    return {may_be_key && (!has_last || beat > usual) ? beat : usual};
  }

  std::vector<std::size_t> lengths{16, 24, 32};
  if (!rule.only.empty()) lengths = rule.only;
  if (!rule.has_limit()) lengths = {1, usual - 1, usual, 2 * usual + 1};
  std::erase_if(lengths, [&](std::size_t length) { return !rule.allows(length); });
  if (!has_last) std::erase_if(lengths, [&](std::size_t length) { return length > beat; });
  return lengths.empty() ? std::vector{usual} : lengths;
}

void require_key_lengths(const Design& kind, const std::vector<std::size_t>& lengths) {
  for (const std::size_t length : lengths) {
    const bool is_wrong_table = kind.traits().key_is_table && length != kind.key_bytes();
    if (is_wrong_table || !kind.record->keys.allows(length)) {
      throw InputError(fmt::format("{} has no key of {}", kind.name, counted(length, "byte")));
    }
  }
}

// The stimulus asks only what any core with these ports owes, which is less than ours promise.
CoreTraits lenient(CoreTraits traits) {
  traits.blocks_in_flight = assumed_blocks_in_flight;
  traits.keys_of_any_bit_length = false;
  traits.holds_blocks_for_key = false;
  if (!traits.key_lengths.empty()) traits.key_bytes = std::ranges::max(traits.key_lengths);
  return traits;
}

CoreTraits own_traits(const Design& kind, const OwnCore& core, const RtlPorts& ports) {
  CoreTraits traits = kind.traits();
  traits.wipe_cycles = 0;
  traits.takes_key_at_any_time = takes_message_in_one_beat(kind, ports);
  if (!traits.keyed) return lenient(traits);
  traits.key_lengths = core.key_lengths.empty() ? usual_key_lengths(kind, ports) : core.key_lengths;
  require_key_lengths(kind, traits.key_lengths);
  return lenient(traits);
}

RtlPorts verilated_ports(const HdlDesign& hdl) {
  try {
    return ports_of(verilate(Cache(cache_folder()), HdlSnapshot(hdl), Tracing::off));
  } catch (const JobFailure& failure) {
    throw InputError(failure.what());
  }
}

Design named_design(const Design& kind, OwnRtl own) {
  const HdlSources& sources = own.core.sources;
  Design design = kind;
  design.name += (kind.name == kind.algorithm ? ":top=" : ",top=") + sources.top;
  for (const std::string& parameter : sources.parameters) design.name += "," + parameter;
  for (const std::string& define : sources.defines) design.name += ",+" + define;
  design.own = std::make_shared<const OwnRtl>(std::move(own));
  return design;
}

}  // namespace

Design own_design(const Design& kind, const OwnCore& core) {
  return gathered_own_design(kind, core, gather_own(core));
}

HdlDesign gather_own(const OwnCore& core) {
  HdlDesign hdl = gather(core.sources);
  if (core.ports_file.empty()) return hdl;
  return with_ports_file(std::move(hdl), read_text(core.ports_file, ports_file_limits));
}

Design gathered_own_design(const Design& kind, const OwnCore& core, const HdlDesign& given) {
  if (!core.ports_file.empty()) {
    OwnRtl own = adapted_rtl(kind, core, given);
    own.traits = lenient(own.traits);
    return named_design(kind, std::move(own));
  }
  const RtlPorts ports = verilated_ports(given);
  const CoreTraits traits = own_traits(kind, core, ports);
  require_ports(kind, traits, given.top, ports);
  return named_design(kind, {core, kind.name, given, given, traits});
}

Design unchecked_own_design(const Design& kind, const OwnCore& core) {
  const HdlDesign given = gather_own(core);
  return named_design(kind, {core, kind.name, given, given, kind.traits()});
}

std::size_t parse_key_length(std::string_view text) {
  return parse_number(trim(text), 1, most_key_bytes);
}

}  // namespace roundfold
