#include "verif/bench/lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "verif/bench/difference.hpp"
#include "verif/bench/ports.hpp"

namespace roundfold {
namespace {

void require_same_ports(const PortWidths& model, PortWidths rtl) {
  for (const auto& [name, bits] : model) {
    if (!rtl.contains(name)) throw CheckFailure("the RTL has no port " + name);
    if (rtl.at(name) != bits) {
      throw CheckFailure(fmt::format("port {} has {} bits in the RTL and {} in the model", name,
                                     rtl.at(name), bits));
    }
    rtl.erase(name);
  }
  if (!rtl.empty()) throw CheckFailure("the model has no port " + rtl.begin()->first);
}

bool same(const void* a, const void* b, std::size_t bytes) {
  // Most signals are one byte, and not worth a call.
  return bytes == 1 ? std::memcmp(a, b, 1) == 0 : std::memcmp(a, b, bytes) == 0;
}

}  // namespace

Lockstep::Lockstep(Core& model, Core& rtl) : model_(model), rtl_(rtl) {
  require_same_ports(model.ports(), rtl.ports());
  const std::vector<Probe> available = rtl.probes();
  for (const Probe& probe : model.probes()) {
    const auto match = std::ranges::find(available, probe.name, &Probe::name);
    if (match == available.end() || match->bytes != probe.bytes) {
      throw CheckFailure(fmt::format("the RTL has no signal {} of the model's size", probe.name));
    }
    pairs_.push_back({probe, match->value});
  }
}

const Outputs& Lockstep::settle(const Inputs& inputs) {
  const Outputs& expected = model_.settle(inputs);
  const Outputs& actual = rtl_.settle(inputs);
  resetting_ = !inputs.rst_n;
  if (!was_reset_) return actual;

  for (const PortField& field : output_fields) {
    const void* wanted = field_of(expected, field);
    if (same(wanted, field_of(actual, field), field.capacity_bytes)) continue;
    report({std::string(field.name), wanted, field.capacity_bytes}, field_of(actual, field));
  }
  for (const Pair& pair : pairs_) {
    if (!same(pair.model.value, pair.rtl, pair.model.bytes)) report(pair.model, pair.rtl);
  }
  return actual;
}

void Lockstep::clock() {
  model_.clock();
  rtl_.clock();
  was_reset_ = was_reset_ || resetting_;
  ++cycle_;
}

void Lockstep::report(const Probe& model, const void* rtl) const {
  const auto bytes = [&](const void* value) {
    return std::span(static_cast<const std::uint8_t*>(value), model.bytes);
  };
  Difference found = first_difference(model.name, "model", bytes(model.value), bytes(rtl));
  found.cycle = cycle_;
  if (model.context) found.context = model.context();
  throw DifferenceFound(std::move(found));
}

}  // namespace roundfold
